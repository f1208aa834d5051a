import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machineWithLoom } from '#test/support/command.ts';
import { createRule, done, openLoom } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

test('a missing or failing check stops the close, and an unreviewed one is listed and never run', async () => {
  const { run, json, asOwner } = await machineWithLoom();
  const project = scratchRepository({ 'src/a': '' });
  const here = { cwd: join(project, 'src') };
  const rule = (check) => [
    'node',
    'create',
    'rule',
    'Rule',
    '--always',
    '--verification',
    'V',
    '--check',
    check,
  ];
  await json(['project', 'add', project]);
  await asOwner(rule('cat proof'), here);
  await json(rule('touch ran'), here);
  await json(['work', 'start', 'T'], here);
  const close = () => run(['work', 'close', 'work-1', 'R', 'V'], here);

  expect(await close()).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/rule-1 has not run[^]*telar verify/),
  });
  expect(await run(['verify'], here)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/rule-2 +skipped[^]*proof/),
  });
  expect((await close()).stderr).toContain('rule-1 failed');

  writeFileSync(join(project, 'proof'), 'All good');
  expect((await json(['verify'], here)).checks).toMatchObject([
    { status: 'passed', output: 'All good' },
    { status: 'unreviewed' },
  ]);
  expect((await close()).code).toBe(0);
  expect(existsSync(join(project, 'ran'))).toBe(false);
});

test('a check counts once the owner has read that very command, and a result only for the command that gave it', async () => {
  const { owner, agent } = await openLoom();
  const a = agent();
  const rule = await createRule(a, { always: true, check: 'make lint' });
  const { id } = (await a('work.start', { title: 'T' })).work;
  const status = async () => (await a('check.list')).checks[0].status;

  await owner('node.update', { id: rule, version: 1, why: 'Edited, not reviewed' });
  expect(await status()).toBe('unreviewed');
  await owner('review.mark', { id: rule, version: 2 });
  await a('check.record', { id, results: [{ rule, command: 'make lint', exitCode: 0, output: '' }] });
  expect(await status()).toBe('passed');
  await owner('node.update', { id: rule, version: 2, check: 'make lint test' });
  expect(await status()).toBe('due');
  expect(await a.fails('work.close', { id, ...done })).toMatchObject({ hint: 'telar verify' });
});
