import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '#shared/limits.ts';
import { cases, type Bench } from './limit-cases.ts';
import { medians } from './measures.ts';
import { pin, seededLoom, signIn } from './subject.ts';

const rounds = 3;

async function openBench(scratch: string, name: string, size = 1): Promise<Bench & { stop: () => unknown }> {
  const folder = join(scratch, name.replaceAll(/\W+/g, '-'));
  const subject = await seededLoom(folder, size);
  const owner = await signIn(subject);
  await owner('vault.open', { pin });
  let made = 0;
  return {
    ...subject,
    owner,
    unique: () => `n${made++}`,
    file(path, content) {
      mkdirSync(join(subject.project, path, '..'), { recursive: true });
      writeFileSync(join(subject.project, path), content);
      return join(subject.project, path);
    },
  };
}

/** How long a call takes, and the longest that a bystander waits until its background work has ended too. */
async function timed({ call }: Bench, act: () => Promise<unknown>) {
  const began = performance.now();
  const state = { took: 0, isOver: false };
  const acting = act().finally(async () => {
    state.took = performance.now() - began;
    await sleep(50);
    state.isOver = true;
  });
  acting.catch(() => undefined);
  let wait = 0;
  while (!state.isOver) {
    const asked = performance.now();
    // A call that meets the moment in which an import replaces the loom is told to try again.
    await call('stats.authorship', {}, 'bystander').catch((error) =>
      error.message.includes('just been replaced') ? undefined : Promise.reject(error),
    );
    wait = Math.max(wait, performance.now() - asked);
    await sleep(2);
  }
  await acting;
  return { took: state.took, wait };
}

const median = (figures: number[]) => figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)];

/** Each operation that takes a list, a file or a subtree, at its full size and at a tenth, in a loom of its own. */
export async function* atTheLimits(scratch: string, only = '') {
  for (const { name, size = limits.listEntries, prepare, once, inNewLoom } of cases.filter((each) =>
    each.name.includes(only),
  )) {
    const bench = await openBench(scratch, name);
    try {
      const measure = async (count: number, times: number) => {
        const runs = [];
        for (let round = 0; round < times; round++) {
          const act = await prepare(bench, count);
          const called = inNewLoom ? await openBench(scratch, `${name} ${bench.unique()}`, 0) : bench;
          runs.push(await timed(called, () => act(called)));
          if (inNewLoom) await called.stop();
        }
        return { took: median(runs.map(({ took }) => took)), wait: median(runs.map(({ wait }) => wait)) };
      };
      const tenth = await measure(size / 10, rounds);
      yield { name, size, tenth: tenth.took, ...(await measure(size, once ? 1 : rounds)) };
    } finally {
      await bench.stop();
    }
  }
}

/** A check of a write to a new file, with no rule that has paths and with 1,000 that do not match. */
export async function checksAmongRules(scratch: string) {
  const benches = [await openBench(scratch, 'no rules'), await openBench(scratch, 'many rules')];
  try {
    for (let n = 0; n < 1000; n++) {
      const paths = [`packages/part${n}/**`, `**/*.kind${n}`];
      await benches[1].call('node.create', { type: 'rule', title: `Rule ${n}`, verification: 'Look', paths });
    }
    for (const { call } of benches) await call('work.start', { title: 'Edit' });
    const checks = benches.map(({ call }) => {
      let made = 0;
      return () => call('guard.check', { path: `src/file${made++ % 20}.ts` });
    });
    return await medians(checks, 501);
  } finally {
    await Promise.all(benches.map(({ stop }) => stop()));
  }
}
