import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { watchingFiles } from '#test/support/file-faults.ts';
import { expectAsReplied, failureOf, frozenCopy, outcomeAfterStart, scenes, sourceFiles } from './scenes.ts';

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
        () => failureOf(scene.act()),
      );
      return { scene, steps, failure };
    }

    const { steps, failure: none } = await attempt();
    expect(none).toBeUndefined();
    expect(steps.join()).toMatch(/rename/);
    for (const [index, step] of steps.entries()) {
      const { scene, failure } = await attempt(index);
      if (!(await expectAsReplied(scene, failure, `${step}, step ${index}`))) await scene.goOn();
    }
  },
);

test.each(Object.keys(scenes))(
  '%s is whole or not at all wherever it is killed, and leaves nothing behind',
  async (name) => {
    const scene = await scenes[name](await sourceFiles());
    const homes: string[] = [];
    await watchingFiles(() => void homes.push(frozenCopy(scene.home)), scene.act);
    const outcomes = [];
    for (const home of homes) outcomes.push(await outcomeAfterStart(scene, home));
    expect(new Set(outcomes.map((each) => JSON.stringify(each)))).toEqual(
      new Set([scene.undone, scene.done].map((each) => JSON.stringify(each))),
    );
    expect(statSync(join(scene.home, 'loom.db')).nlink).toBe(1);
  },
);
