import { execFileSync } from 'node:child_process';
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clearLeftovers } from '#core/server/runtime/home.ts';
import { openStore } from '#db/open.ts';
import { watchingFiles } from '#test/support/file-faults.ts';
import { createWork, openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

function titlesIn(file: string) {
  const { connection } = openStore(file);
  try {
    expect(connection.pragma('integrity_check', { simple: true })).toBe('ok');
    return connection.prepare(`select title from nodes where type = 'work' order by key`).pluck().all();
  } finally {
    connection.close();
  }
}

const filesIn = (folder: string, pattern: string) =>
  globSync(pattern, { cwd: folder }).map((name) => join(folder, name));

/** Each gives a loom, the call to make on it, and what the data folder holds if that was done or was not. */
const scenes = {
  async backup() {
    const loom = await openLoom();
    await createWork(loom.owner, { title: 'Old' });
    const path = join(loom.home, 'copy.db');
    const outcomeIn = (home) => filesIn(home, 'copy.db').map(titlesIn);
    return { loom, call: ['backup.create', { path }], outcomeIn, done: [['Old']], undone: [] };
  },
  async export() {
    const loom = await openLoom();
    const path = join(loom.home, 'telar.jsonl');
    const outcomeIn = (home) =>
      filesIn(home, '*.jsonl').map((file) => readFileSync(file, 'utf8').split('\n').at(-2));
    return { loom, call: ['export.create', { path }], outcomeIn, done: ['{"record":"end"}'], undone: [] };
  },
  async restore(source) {
    const loom = await openLoom();
    await createWork(loom.owner, { title: 'Old' });
    const outcomeIn = (home) => [...filesIn(home, 'loom.db'), ...filesIn(home, 'backups/*.db')].map(titlesIn);
    const call = ['backup.restore', { path: source.backup, pin }];
    return { loom, call, outcomeIn, done: [['New'], ['Old']], undone: [['Old']] };
  },
  async import(source) {
    const outcomeIn = (home) => titlesIn(join(home, 'loom.db'));
    return {
      loom: await openLoom(),
      call: ['import.telar', { path: source.export }],
      outcomeIn,
      done: ['New'],
      undone: [],
    };
  },
};

async function sourceFiles() {
  const { owner } = await openLoom();
  await createWork(owner, { title: 'New' });
  return {
    backup: (await owner('backup.create')).path,
    export: (await owner('export.create', { path: scratchFolder() })).path,
  };
}

/** What the next core would find, had this one been killed just now. */
function frozenCopy(home: string) {
  const copy = join(scratchFolder(), 'home');
  execFileSync('cp', ['-a', home, copy]);
  return copy;
}

async function outcomeAfterStart({ outcomeIn }, home: string) {
  await clearLeftovers(home);
  expect(filesIn(home, '**/*.{partial,undecided}*')).toEqual([]);
  expect(filesIn(home, 'drafts/*')).toEqual([]);
  return outcomeIn(home);
}

test.each(Object.keys(scenes))(
  '%s is whole or not at all, whichever file operation fails, and the reply says which',
  async (name) => {
    const source = await sourceFiles();
    async function attempt(failing?: number) {
      const scene = await scenes[name](source);
      const steps: string[] = [];
      const failure = await watchingFiles(
        (step) => {
          if (steps.push(step) - 1 === failing)
            throw Object.assign(new Error('EIO: i/o error'), { code: 'EIO' });
        },
        () =>
          scene.loom.owner(...scene.call).then(
            () => undefined,
            (error) => error,
          ),
      );
      return { scene, steps, failure };
    }

    const { steps, failure: none } = await attempt();
    expect(none).toBeUndefined();
    expect(steps.join()).toMatch(/rename/);
    for (const [index, step] of steps.entries()) {
      const { scene, failure } = await attempt(index);
      const about = `${step}, step ${index}: ${failure?.message}`;
      const isDone = failure === undefined || failure.message.includes('The new loom is in place');
      expect(await outcomeAfterStart(scene, frozenCopy(scene.loom.home)), about).toEqual(
        isDone ? scene.done : scene.undone,
      );
      if (!isDone) await createWork(scene.loom.owner);
    }
  },
);

test.each(Object.keys(scenes))(
  '%s is whole or not at all wherever it is killed, and leaves nothing behind',
  async (name) => {
    const scene = await scenes[name](await sourceFiles());
    const homes: string[] = [];
    await watchingFiles(
      () => void homes.push(frozenCopy(scene.loom.home)),
      () => scene.loom.owner(...scene.call),
    );
    const outcomes = [];
    for (const home of homes) outcomes.push(await outcomeAfterStart(scene, home));
    expect(new Set(outcomes.map((each) => JSON.stringify(each)))).toEqual(
      new Set([scene.undone, scene.done].map((each) => JSON.stringify(each))),
    );
    expect(statSync(join(scene.loom.home, 'loom.db')).nlink).toBe(1);
  },
);
