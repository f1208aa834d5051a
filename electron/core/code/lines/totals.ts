import { setTimeout } from 'node:timers/promises';
import { faultIn } from '#core/code/trees/faults.ts';
import { projectsInUse } from '#core/identity/projects/in-use.ts';
import { chosenProject } from '#core/identity/projects/locate.ts';
import type { ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { worseningOf } from '#core/loom/authorship/history.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import { sumOfLines } from '#shared/shares.ts';
import { warned, type Message } from '#shared/wording.ts';
import { lastDaysOf, totalsOf } from './counting/days.ts';
import type { Counting, LineLedger } from './ledger.ts';
import { noteWarningsOf } from './notes/reading.ts';

/** The projects that a call is about, with why any of them could not be counted. */
export interface Counted {
  projects: string[];
  faults: Message[];
  /** Set if it was not waited for. */
  counting?: { done: number; total: number };
}

const progressEvery = 200;
/** With fewer, one more file swings the ratio and means nothing. */
const fewestLines = 200;

/** Counts the chosen project, or else all. It waits for `patience` milliseconds at most, and the count goes on. */
export async function countFor(
  ledger: LineLedger,
  stage: Stage,
  named: string | undefined,
  patience = Infinity,
): Promise<Counted> {
  const chosen = stage.read(({ db, place }) => chosenProject(db, place, named));
  const projects = chosen ? [chosen] : stage.read(({ db }) => db.all(projectsInUse)).map(({ id }) => id);
  const faults: Message[] = [];
  // One who does not wait follows a long count to its end, and does not begin another behind it.
  const followed = (project: string): Counting | undefined => {
    const counting = ledger.countingOf(project);
    return patience < Infinity && counting?.isLong ? counting : undefined;
  };
  const counts = projects.map((project) =>
    (followed(project) ?? ledger.count(project)).ended.catch((thrown: unknown) => {
      if (chosen && patience === Infinity) throw thrown;
      faults.push(say('lines.notCounted', { project, cause: faultIn(thrown) }));
    }),
  );
  const ended = Promise.all(counts).then(() => true);
  // Once this call has answered, a failure is the next one's to report.
  ended.catch(() => {});

  for (
    let waited = progressEvery;
    !(await Promise.race([ended, setTimeout(progressEvery, false)]));
    waited += progressEvery
  ) {
    if (stage.signal.aborted) throw new TelarError('unreachable', say('kernel.interrupted'));
    const underWay = projects.flatMap((project) => ledger.countingOf(project) ?? []);
    const sum = (field: 'done' | 'total'): number => underWay.reduce((files, each) => files + each[field], 0);
    if (waited >= patience) {
      for (const counting of underWay) counting.isLong = true;
      return { projects, faults, counting: { done: sum('done'), total: sum('total') } };
    }
    if (sum('total') > 0) stage.progress(sum('done'), sum('total'));
  }
  return { projects, faults };
}

function warningsOf({ db }: ReadCall, { projects, faults }: Counted): Message[] {
  return [...faults, ...projects.flatMap((project) => noteWarningsOf(db, project))];
}

export function totalsFor(call: ReadCall, counted: Counted): Output<'stats.code'> {
  const warnings = warningsOf(call, counted);
  return {
    ...sumOfLines(counted.projects.map((project) => totalsOf(call.db, project))),
    ...(warnings.length > 0 && warned(warnings)),
  };
}

export function trendFor(call: ReadCall, counted: Counted, length: number): Output<'code.trend'> {
  const { projects, counting } = counted;
  return {
    ...worseningOf((days) => lastDaysOf(call, projects, days), length, fewestLines),
    projects: projects.map((project) => ({ project, ...totalsOf(call.db, project) })),
    counting,
    ...warned(warningsOf(call, counted)),
  };
}
