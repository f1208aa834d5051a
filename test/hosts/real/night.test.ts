import Database from 'better-sqlite3';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { byHand } from '#test/code/workplace.ts';
import { isAlive } from '#test/hosts/launches/launch-pad.ts';
import { launchable } from './connected.ts';

test(
  'a plan of 20 parts, 4 at a time, is done once each, though the core is killed twice and a host once',
  { timeout: 900_000 },
  async () => {
    const { machine, project, host, owner } = await launchable('claude');
    const hand = byHand(project);
    const children = Array.from({ length: 20 }, (_, at) => ({
      title: `Part ${at + 1}`,
      after: at < 4 ? [] : [at - 3],
    }));
    await owner('work.plan', { title: 'Night', children });
    await owner('plan.approve', { id: 'work-1' });
    const base = hand.sh('git rev-parse main');

    const loom = new Database(join(machine.home, 'loom.db'), { readonly: true });
    onTestFinished(() => void loom.close());
    const atWork = loom.prepare(
      "select pid, work from turns join launches on id = launch where status = 'running'",
    );
    let mostAtWork = 0;
    async function kill(pid: number) {
      process.kill(pid, 'SIGKILL');
      await expect.poll(() => isAlive(pid)).toBe(false);
    }
    // Nobody restarts the core: the next hook does.
    const mishaps = new Map([
      ['work-4', () => kill(machine.endpoint().pid)],
      ['work-9', () => kill(atWork.all().find(({ work }) => work === 'work-9').pid)],
      ['work-15', () => kill(machine.endpoint().pid)],
    ]);
    host.model.script.push(
      ...Array.from({ length: 100 }, () => async (heard: string) => {
        const work = /You hold (work-\d+)/.exec(heard)?.[1];
        if (work === undefined) return 'Done.';
        mostAtWork = Math.max(mostAtWork, atWork.all().length);
        const mishap = mishaps.get(work);
        mishaps.delete(work);
        await mishap?.();
        return host.shell(`echo ${work} >> ${work}.txt`);
      }),
    );

    const { id, branch } = await owner('autopilot.start', { under: 'work-1', host: 'claude', parallel: 4 });
    const status = loom.prepare('select status from autopilots').pluck();
    await expect.poll(() => status.get(), { timeout: 840_000, interval: 500 }).not.toBe('running');
    expect(await owner('autopilot.get', { id })).toMatchObject({ status: 'finished' });

    const parts = children.map((_, at) => `work-${at + 2}`);
    expect(hand.sh(`git show ${parts.map((work) => `${branch}:${work}.txt`).join(' ')}`)).toBe(
      parts.join('\n'),
    );
    expect((await owner('launch.list')).items.filter((launch) => launch.status !== 'finished')).toMatchObject(
      [{ work: 'work-9', status: 'failed' }],
    );
    expect([mishaps.size, mostAtWork, hand.sh('git rev-parse main')]).toEqual([0, 4, base]);
  },
);
