import { castOf, type Cast } from './cast.ts';
import { edit, finish } from './history.ts';
import { bakery } from './language.ts';
import type { DemoMachine } from './machine.ts';
import * as code from './past-code.ts';
import type { Files } from './shop-code.ts';

const { earlierWork, lines } = bakery;

interface Day {
  daysAgo: number;
  files: Files;
  /** Without it, the owner wrote them. */
  by?: { agent: 'builder' | 'operator'; work: keyof typeof earlierWork; isRead?: boolean };
}

/** The owner began by reading what agents wrote, and then fell behind. */
const days: Day[] = [
  { daysAgo: 27, files: code.ovens },
  { daysAgo: 22, files: code.nearestFirst, by: { agent: 'builder', work: 'routes', isRead: true } },
  { daysAgo: 18, files: code.moreCraters },
  { daysAgo: 14, files: code.rover, by: { agent: 'operator', work: 'rover' } },
  { daysAgo: 8, files: code.receipts, by: { agent: 'builder', work: 'receipts' } },
  { daysAgo: 4, files: code.taxByTheLoaf, by: { agent: 'operator', work: 'tax' } },
];

/** A trend needs days that have gone by, so these are really played, on a core whose clock is set back. */
export async function playPast(machine: DemoMachine, signal: AbortSignal): Promise<void> {
  await machine.inThePast(async (setDaysAgo) => {
    setDaysAgo(28);
    const cast = await castOf(await machine.listening(signal), machine, signal);
    await cast.owner('project.add', { path: machine.project, name: lines.project });
    // With no git there is no code to count.
    if (!(await cast.owner('stats.code', {}).catch(() => undefined))) return;
    for (const day of days) {
      setDaysAgo(day.daysAgo);
      await play(cast, machine, day);
      await cast.owner('stats.code', {});
    }
  });
}

async function play(cast: Cast, machine: DemoMachine, { files, by }: Day): Promise<void> {
  if (by === undefined) {
    machine.write(files);
    return machine.commit(lines.byHand);
  }
  const [agent, { title, body, decision, why }] = [cast[by.agent], earlierWork[by.work]];
  const { id } = (await agent('work.start', { title, body })).work;
  await agent('work.log', { id, kind: 'decision', text: decision, why });
  await edit(agent, machine, files);
  await finish(agent, id, lines.done);
  await machine.commit(title);
  if (by.isRead) await cast.owner('review.code', { id });
  await cast.owner('review.skip', { ids: [id] });
}
