import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { headOf } from '#core/kernel/git/head.ts';
import { isAncestor } from '#core/kernel/git/merge-base.ts';
import { runGit } from '#core/kernel/git/runner.ts';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';

function usePath(path: string) {
  vi.stubEnv('PATH', path);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test('"no" and "nothing" are answers', async () => {
  const repository = scratchRepository({ 'a.txt': '' });
  const unborn = scratchFolder();
  execFileSync('git', ['init', '-q', unborn]);
  const head = await headOf(repository);
  expect(head).toEqual({ commit: expect.stringMatching(/^[\da-f]{40}$/), branch: expect.any(String) });
  expect([await headOf(unborn), await headOf(scratchFolder())]).toEqual([undefined, undefined]);
  expect(await isAncestor(repository, head.commit, 'HEAD')).toBe(true);
  expect(await isAncestor(repository, 'f'.repeat(40), 'HEAD')).toBe(false);
});

test('a failure, a timeout and a missing git are each an error of their own', async () => {
  const repository = scratchRepository({ 'a.txt': '' });
  writeFileSync(join(repository, '.git/config'), '[broken');
  await expect(headOf(repository)).rejects.toMatchObject({
    fault: 'failed',
    message: expect.stringContaining('bad config'),
  });

  const programs = scratchFolder({ git: '#!/bin/sh\nexec sleep 30' });
  chmodSync(join(programs, 'git'), 0o755);
  usePath(`${programs}${delimiter}${process.env.PATH}`);
  await expect(runGit(repository, ['status'], { timeout: 20 })).rejects.toMatchObject({ fault: 'timed_out' });
  usePath(scratchFolder());
  await expect(runGit(repository, ['status'])).rejects.toMatchObject({ fault: 'not_installed' });
});

test('no program that the repository names is run', async () => {
  const repository = scratchRepository({ 'a.txt': '' });
  execFileSync('git', ['-C', repository, 'config', 'core.fsmonitor', 'touch ran; false']);
  await runGit(repository, ['status']);
  expect(existsSync(join(repository, 'ran'))).toBe(false);
});

test('a claim goes ahead when git fails, and says that it recorded no commit', async () => {
  const { agent } = await openLoom();
  const repository = scratchRepository({ 'a.txt': '' });
  writeFileSync(join(repository, '.git/config'), '[broken');
  const { notices } = await agent('a', repository)('work.start', { title: 'Refunds' });
  expect(notices).toEqual([
    { kind: 'warning', text: expect.stringMatching(/No commit.*bad config/) },
    { kind: 'warning', text: expect.stringMatching(/No snapshot.*bad config/) },
  ]);
});
