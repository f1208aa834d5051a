import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { estimateTokenCount } from 'tokenx';
import { expect, test } from 'vitest';
import { guardedProject, hostIn } from '#test/support/host.ts';
import { createWork, openLoom } from '#test/support/loom.ts';

const passed = { code: 0, stdout: '', stderr: '' };
const refusal = (cause: string) => ({
  code: 2,
  stdout: expect.any(String),
  stderr: expect.stringContaining(cause),
});

test('with no work, reading and planning pass and everything else is refused', async () => {
  const { host, project } = await guardedProject({ '.env': 'KEY=1' });
  const file_path = join(project, 'app.ts');
  const passing = {
    Read: { file_path },
    Grep: { pattern: 'a' },
    Glob: { pattern: '*' },
    TodoWrite: {},
    Bash: { command: 'git log | head' },
    WebFetch: { url: 'https://docs.example/a' },
  };
  for (const [tool, input] of Object.entries(passing))
    expect(await host.tool(tool, input), tool).toEqual(passed);

  const refused = {
    Write: { file_path },
    NotebookEdit: { notebook_path: file_path },
    Monitor: { command: 'rm a' },
    mcp__db__drop: {},
    Unheard: {},
  };
  for (const [tool, input] of Object.entries(refused))
    expect(await host.tool(tool, input), tool).toEqual(refusal('telar work start'));
  expect(await host.tool('Read', { file_path: join(project, '.env') })).toEqual(refusal('private'));
  expect(await host.tool('Grep', { pattern: 'KEY', path: '.env' })).toEqual(refusal('private'));
});

test('whatever is wrong with an event ends in a refusal with its reason', async () => {
  const { host, project } = await guardedProject();
  for (const event of ['', '{"hook_event', 'null', '[]', '{}', '{"hook_event_name": "PreToolUse"}']) {
    expect(await host.send('PreToolUse', event), event).toEqual(refusal('its event'));
  }
  expect(await host.tool('Bash', { command: 7 })).toEqual(refusal('no command'));
  expect(await host.tool('Write', {}, { tool_input: null })).toEqual(refusal('no file_path'));
  expect(await host.tool('Write', { file_path: 'a' }, { session_id: '' })).toEqual(refusal('session_id'));
  expect(await host.tool('Bash', { command: 'ls "' })).toEqual(refusal('no_work'));
  expect(await host.tool('Bash', { command: `echo ${'x'.repeat(2 ** 20)}` })).toEqual(refusal('too_large'));
  expect(await host.tool('Bash', { command: 'touch a' }, { cwd: join(project, 'gone') })).toEqual(
    refusal('no_work'),
  );
  expect(await host.tool('Bash', { command: 'ls' }, { cwd: join(project, 'gone') })).toEqual(passed);
});

test('with no core to be had, only local reading and the way back pass', async () => {
  const { machine, project } = await guardedProject({ '.env': 'KEY=1' });
  const host = hostIn(machine, project, { env: { TELAR_AUTOSTART: '0' } });
  await host.bash('telar work start Held');
  await machine.json(['stop']);
  const [read, status, edit, secret, remote] = await Promise.all([
    host.tool('Bash', { command: 'rg a | head' }),
    host.tool('Bash', { command: 'telar doctor' }),
    host.edit('app.ts'),
    host.tool('Bash', { command: 'cat .env' }),
    host.tool('Bash', { command: 'kubectl get pods' }),
  ]);
  expect([read, status]).toEqual([passed, passed]);
  expect([edit, secret, remote]).toEqual(Array(3).fill(refusal('only reading passes')));
  expect(await host.event('Stop')).toEqual(passed);
});

test('a core that hangs, or a command that is gone, is a refusal too', async () => {
  const { machine, host } = await guardedProject();
  await machine.json(['stop']);
  const core = await machine.serve();
  core.kill('SIGSTOP');
  const answer = await host.edit('app.ts');
  core.kill('SIGKILL');
  await once(core, 'exit');
  expect(answer).toEqual(refusal('did not answer'));

  writeFileSync(join(machine.root, '.local/bin/telar'), '#!/bin/sh\nexec /no/such/node');
  expect(await host.edit('app.ts')).toEqual(refusal('could not run'));
});

test('a session is primed, told of notes, asked once before it stops, and releases when it ends', async () => {
  const { machine, project } = await guardedProject();
  const envFile = join(machine.root, 'env');
  const host = hostIn(machine, project, { env: { CLAUDE_ENV_FILE: envFile } });
  const context = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.additionalContext;
  await machine.json(['node', 'create', 'rule', 'Tabs', '--always', '--verification', 'Look'], {
    cwd: project,
  });
  expect(context(await host.event('SessionStart', { source: 'startup' }))).toMatch(
    /telar work start[^]*You hold no work/,
  );
  expect(readFileSync(envFile, 'utf8')).toContain('.local/bin');
  expect(await host.event('Stop')).toEqual(passed);

  await host.bash('telar work start "Fix it"');
  await machine.json(['work', 'log', 'work-1', 'Mind the cache', '--kind', 'note']);
  expect(context(await host.edit('app.ts'))).toContain('Mind the cache');

  expect(context(await host.event('SessionStart', { source: 'compact' }))).toContain('You hold work-1');
  expect(await host.edit('app.ts')).toEqual(refusal('Tabs'));
  expect(await host.edit('app.ts')).toEqual(passed);

  expect(JSON.parse((await host.event('Stop')).stdout)).toEqual({
    decision: 'block',
    reason: expect.stringContaining('work close work-1'),
  });
  expect(await host.event('Stop')).toEqual(passed);
  await host.event('SessionEnd');
  expect(await machine.json(['node', 'get', 'work-1'])).toMatchObject({ status: 'pending' });
});

test("Codex: each file of a patch is judged, and a subagent's shell joins the session of its hook", async () => {
  const { machine, project } = await guardedProject();
  await machine.json(['setup', 'codex'], { cwd: project });
  const host = hostIn(machine, project, { file: '.codex/hooks.json', env: { CODEX_THREAD_ID: 'subagent' } });
  const patch = (...headers) =>
    host.tool('apply_patch', { command: ['*** Begin Patch', ...headers, '*** End Patch'].join('\r\n') });

  expect(await patch('*** Update File: app.ts')).toEqual(refusal('no_work'));
  await host.bash("telar work start 'Patch it'");
  expect(await patch('*** Add File: a.ts', '*** Delete File: b.ts')).toEqual(passed);
  expect(await patch('*** Update File: app.ts', '*** Move to: .codex/hooks.json')).toEqual(
    refusal('outside_authority'),
  );
  expect(await patch()).toEqual(refusal('names no file'));
});

test('what an agent is told at its start stays under 500 tokens, whatever the titles', async () => {
  const { owner, agent } = await openLoom();
  for (let n = 0; n < 5; n++) await createWork(owner, { title: '語'.repeat(3000) });
  expect(estimateTokenCount((await agent()('session.prime')).text)).toBeLessThan(500);
});

test('with a live core a tool call starts no Node, and with none a broken Node refuses', async () => {
  const { machine, host } = await guardedProject();
  const launcher = join(machine.root, '.local/bin/telar');
  writeFileSync(launcher, readFileSync(launcher, 'utf8').replaceAll('telar.cjs', 'gone.cjs'));
  expect(await host.edit('app.ts')).toMatchObject({ code: 2, stderr: expect.stringContaining('(no_work)') });
  expect(await host.tool('Bash', { command: 'ls' })).toEqual({ code: 0, stdout: '', stderr: '' });
  await machine.run(['stop']);
  expect(await host.edit('app.ts')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('could not run'),
  });
});

test.each(['sh', 'bash'])('under %s, the launcher hands over a long event as text', async (shell) => {
  const { machine, host } = await guardedProject();
  const launcher = join(machine.root, '.local/bin/telar');
  const script = readFileSync(launcher, 'utf8').replaceAll('telar.cjs', 'gone.cjs');
  writeFileSync(launcher, script.replace('/bin/sh', `/bin/${shell}`));
  const file_path = '$(echo a) `echo b` "Á"/.env';
  const padding = 'x'.repeat(200_000);
  expect(await host.tool('Read', { file_path }, { padding })).toEqual(refusal(file_path));
});
