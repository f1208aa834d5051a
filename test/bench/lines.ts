import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medians } from './measures.ts';
import { seededLoom } from './subject.ts';
import { besideBystander, fillRepository, pathOf } from './tracking.ts';

const longFile = 'src/long.ts';

/** What it costs to know who wrote each line, in a repository of so many files. */
export async function lineFigures(scratch: string, files: number) {
  const { project: cwd, env, call, stop } = await seededLoom(join(scratch, 'lines'), 0);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=', '-c', 'gc.auto=0', ...args], {
      cwd,
      env,
    });
  fillRepository(cwd, files);
  await call('project.add', { path: cwd });
  const first = await besideBystander(call, () => call('stats.code'));

  await call('work.start', { title: 'Edit' });
  let step = 0;
  async function byAgent(path: string, change: (file: string) => void) {
    await call('guard.check', { path });
    change(join(cwd, path));
    await call('guard.done');
  }
  const append = (file: string) => appendFileSync(file, `// Step ${++step}\n`);
  function insertLines(file: string) {
    const lines = readFileSync(file, { encoding: 'utf8', flag: 'a+' }).split('\n');
    const added = Array.from({ length: 20 }, () => `export const step${++step} = ${step % 7};`);
    writeFileSync(file, lines.toSpliced((step * 31) % lines.length, 0, ...added).join('\n'));
  }
  for (let commit = 0; commit < 50; commit++) {
    await byAgent(longFile, insertLines);
    git('add', longFile);
    git('commit', '--quiet', '--message=Step');
  }
  await byAgent(pathOf(0), append);
  await call('stats.code');

  const blames = await medians(
    [longFile, pathOf(0)].flatMap((path) => [() => call('code.blame', { path }), () => git('blame', path)]),
    31,
  );
  // Each count is timed alone, after the edit that comes before it in this list.
  const [status, , afterAgent, , afterOwner] = await medians(
    [
      () => git('status', '--porcelain'),
      () => byAgent(pathOf(step % 20), append),
      () => call('stats.code'),
      () => append(join(cwd, pathOf(step % 20))),
      () => call('stats.code'),
    ],
    21,
  );
  await stop();
  return { first, blames, status, afterAgent, afterOwner };
}
