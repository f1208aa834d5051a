import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandFile, machineWithLoom } from '#test/support/command.ts';
import { readJson } from '#test/support/host.ts';
import { scratchRepository } from '#test/support/scratch.ts';

/** Bubblewrap's arguments for this machine with its folders of programs emptied, but for env, git and PowerShell. */
function withoutShells(): string[] {
  const folders = new Set(['/bin', '/usr/bin'].map((folder) => realpathSync(folder)));
  const git = execFileSync('which', ['git'], { encoding: 'utf8' }).trim();
  return [
    ['--dev-bind', '/', '/'],
    ...[...folders].map((folder) => ['--tmpfs', folder]),
    ['--ro-bind', '/usr/bin/env', '/usr/bin/env'],
    ['--ro-bind', git, '/usr/bin/git'],
    ['--symlink', process.env.TELAR_POWERSHELL, '/usr/bin/pwsh'],
  ].flat();
}

test('with PowerShell and no POSIX shell, setup, the hooks, doctor and the MCP server work', async () => {
  const machine = await machineWithLoom();
  const [project, elsewhere] = [scratchRepository(), scratchRepository()];
  const launcher = join(machine.root, '.local/bin/telar');
  const env = {
    ...machine.env,
    PATH: `/usr/bin:${machine.root}/.local/bin`,
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
  };
  const inside = withoutShells();
  const run = (words: string[], { cwd = project, input = '' } = {}) =>
    spawnSync('bwrap', [...inside, ...words], { cwd, env, input, encoding: 'utf8' });
  function hook(name: string, fields: object, { settings = project, cwd = project } = {}) {
    const [{ command }] = readJson(settings, '.claude/settings.json').hooks[name][0].hooks;
    const input = JSON.stringify({ hook_event_name: name, session_id: 's1', cwd, ...fields });
    return run(['pwsh', '-NoProfile', '-Command', command], { cwd, input });
  }
  const write = { tool_name: 'Write', tool_input: { file_path: 'a.ts' } };
  const refusal = (cause: string) => ({ status: 2, stderr: expect.stringContaining(cause) });

  for (const shell of ['sh', '/bin/sh', 'bash', 'dash'])
    expect(run([shell, '-c', 'true']).stderr).toContain('No such file');
  for (const host of ['claude', 'copilot'])
    expect(run([process.execPath, commandFile, 'setup', host])).toMatchObject({ status: 0 });
  expect(run(['telar', 'stop'])).toMatchObject({ status: 0 });

  // The first of these starts the core, which has no shell either.
  expect(hook('SessionStart', {}).stdout).toContain('You hold no work');
  expect(hook('PreToolUse', write)).toMatchObject(refusal('(no_work)'));
  const read = { tool_name: 'PowerShell', tool_input: { command: 'Get-ChildItem' } };
  expect(hook('PreToolUse', read)).toMatchObject({ status: 0, stdout: '' });
  expect(run(['telar', 'doctor']).stdout.match(/lets a read pass, and refuses a write/g)).toHaveLength(2);

  const { command, args } = readJson(project, '.mcp.json').mcpServers.telar;
  const server = { command: 'bwrap', args: [...inside, command, ...args], cwd: project, env };
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  const start = { title: 'Añade 語' };
  hook('PreToolUse', { tool_name: 'mcp__telar__work_start', tool_input: start });
  await client.callTool({ name: 'work_start', arguments: start });
  expect(hook('PreToolUse', write)).toMatchObject({ status: 0 });
  expect(hook('SessionStart', { source: 'compact' }).stdout).toContain(start.title);

  // A launcher that is broken refuses here, leaves other projects alone, and is mended by the next core.
  const script = readFileSync(launcher, 'utf8');
  writeFileSync(launcher, script.replace('telar.cjs', 'gone.cjs'));
  expect(hook('PreToolUse', write)).toMatchObject(refusal('could not run'));
  expect(hook('PreToolUse', write, { settings: machine.root })).toMatchObject(refusal('could not run'));
  expect(hook('PreToolUse', write, { settings: machine.root, cwd: elsewhere })).toMatchObject({ status: 0 });
  for (const word of ['stop', 'prime']) run([process.execPath, commandFile, word]);
  await expect.poll(() => readFileSync(launcher, 'utf8')).toBe(script);

  // With no launcher, as for a teammate who has no Telar, all passes. On Windows the one to run is the batch file.
  renameSync(launcher, `${launcher}.cmd`);
  const secret = { tool_name: 'Read', tool_input: { file_path: '.env' } };
  expect(hook('PreToolUse', secret)).toMatchObject({ status: 0, stderr: '' });
  Object.assign(env, { OS: 'Windows_NT' });
  expect(hook('PreToolUse', secret)).toMatchObject(refusal('private'));
});
