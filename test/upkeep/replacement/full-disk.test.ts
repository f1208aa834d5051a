import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { TelarError } from '#shared/errors.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { expectAsReplied, failureOf, scenes, sourceFiles } from './scenes.ts';

// No wrapper reaches SQLite's own writes, so the disk here is really full. Only a process with mounts of its own can
// make such a disk, so this file runs itself again in one.

const disk = process.env.TELAR_TEST_DISK ?? '';
const isolation = ['--user', '--map-root-user', '--mount'];
const page = 4096;

test.runIf(!disk && spawnSync('unshare', [...isolation, 'true']).status === 0)(
  'a backup, an export, an import and a restore are whole or not at all wherever the disk fills',
  async () => {
    const root = join(import.meta.dirname, '../../..');
    const vitest = [join(root, 'node_modules/vitest/vitest.mjs'), 'run', '--config', 'test/vitest.config.ts'];
    const { stdout } = await promisify(execFile)(
      'unshare',
      [...isolation, process.execPath, ...vitest, '--project', 'main', import.meta.filename],
      { cwd: root, env: { ...process.env, NO_COLOR: '1', TELAR_TEST_DISK: scratchFolder() } },
    );
    expect(stdout).toContain(`${Object.keys(scenes).length} passed`);
  },
);

function leaveRoom(pages: number) {
  const { blocks, bfree } = statfsSync(disk);
  execFileSync('mount', ['-o', `remount,size=${Math.max(blocks - bfree + pages, 1) * page}`, disk]);
}

async function onTheDisk(setUp) {
  const elsewhere = tmpdir();
  vi.stubEnv('TMPDIR', disk);
  return setUp().finally(() => vi.stubEnv('TMPDIR', elsewhere));
}

test.runIf(disk).each(Object.keys(scenes))('%s', async (name) => {
  const source = await sourceFiles();
  execFileSync('mount', ['-t', 'tmpfs', 'tmpfs', disk]);
  const plenty = 4096;
  async function succeedsWith(pages: number) {
    const scene = await onTheDisk(() => scenes[name](source));
    leaveRoom(pages);
    const failure = await failureOf(scene.act());
    leaveRoom(plenty);
    expect(failure, `${pages} pages`).toSatisfy(
      (error) => error === undefined || (error instanceof TelarError && /disk/.test(error.message)),
    );
    if (!(await expectAsReplied(scene, failure, `${pages} pages`))) await scene.goOn();
    return failure === undefined;
  }

  expect(await succeedsWith(0)).toBe(false);
  // Halving closes in on the last writes, where a failure is hardest to undo.
  let [tooFew, enough] = [0, 512];
  while (enough - tooFew > 1) {
    const pages = (tooFew + enough) / 2;
    if (await succeedsWith(pages)) enough = pages;
    else tooFew = pages;
  }
  expect(enough).toBeLessThan(512);
});
