import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { mcpServers } from '#core/hosts/setup/mcp-server.ts';
import { agentHosts } from '#shared/hosts.ts';
import { bareMachine, machineWithLoom } from '#test/support/command.ts';
import { guardedProject, hostIn, readJson, shell } from '#test/support/host.ts';
import { git, scratchFolder, scratchRepository } from '#test/support/scratch.ts';

const json = (value) => `${JSON.stringify(value, undefined, 4)}\n`;
const theirHook = { matcher: 'Bash', hooks: [{ type: 'command', command: 'their-hook' }] };
const theirFiles = {
  '.claude/settings.json': json({
    model: 'x',
    permissions: { allow: ['Read'] },
    hooks: { PreToolUse: [theirHook] },
  }),
  '.mcp.json': json({ mcpServers: { theirs: { command: 'x' } } }).replaceAll('\n', '\r\n'),
  '.codex/config.toml': '# Their comment\nmodel = "x"\n',
  'AGENTS.md': '# Theirs\r\n\r\nText\r\n',
};

test('setup merges, can be previewed and repeated, and is removed without a trace or a core', async () => {
  const machine = await machineWithLoom();
  const cwd = scratchRepository(theirFiles);
  const hosts = agentHosts;
  const changes = () => git(cwd, 'status', '--porcelain', '--untracked-files=all');

  expect((await machine.run(['setup', 'claude', '--dry-run'], { cwd })).stdout).toContain(
    'telar hook claude',
  );
  expect([changes(), machine.endpoint()]).toEqual(['', undefined]);

  for (const host of hosts) {
    expect(await machine.json(['setup', host], { cwd })).toMatchObject({ hooked: true, connected: true });
    const again = await machine.json(['setup', host], { cwd });
    expect(again.files.filter(({ change }) => change !== 'unchanged')).toEqual([]);
  }
  expect(readJson(cwd, '.claude/settings.json')).toMatchObject({
    model: 'x',
    hooks: { PreToolUse: [theirHook, {}] },
  });
  expect(parse(readFileSync(join(cwd, '.codex/config.toml'), 'utf8'))).toMatchObject({
    model: 'x',
    mcp_servers: { telar: {} },
  });
  expect(() => git(cwd, 'grep', '--untracked', '-F', machine.root)).toThrow('Command failed');

  await machine.json(['stop']);
  rmSync(machine.home, { recursive: true });
  for (const host of hosts) await machine.json(['setup', host, '--remove'], { cwd });
  expect([changes(), existsSync(join(cwd, '.cursor'))]).toEqual(['', false]);
});

test('a file that cannot be parsed is named and left alone, and one with a BOM is read', async () => {
  const machine = await machineWithLoom();
  const broken = {
    '.claude/settings.json': '{"token": hunter2}',
    '.codex/config.toml': 'a = = 1',
    '.codex/hooks.json': '{"hooks": []}',
  };
  const cwd = scratchRepository({ ...broken, '.mcp.json': '\uFEFF{}' });
  const output = [
    await machine.run(['setup', 'claude'], { cwd }),
    await machine.run(['setup', 'codex'], { cwd }),
  ];
  expect(output.map(({ code }) => code)).toEqual([4, 4]);
  for (const [path, content] of Object.entries(broken)) {
    expect(readFileSync(join(cwd, path), 'utf8')).toBe(content);
    expect(JSON.stringify(output)).toContain(`${path} was left alone`);
  }
  expect(JSON.stringify(output)).not.toContain('hunter2');
  const saved = readFileSync(join(cwd, '.mcp.json'), 'utf8');
  expect(saved[0]).toBe('\uFEFF');
  expect(JSON.parse(saved.slice(1))).toHaveProperty('mcpServers.telar');
});

test("the MCP entry that a teammate's system needed is replaced, and the user's own is kept", async () => {
  const machine = await machineWithLoom();
  const onWindows = mcpServers.find(({ command }) => command === 'cmd');
  const own = { command: 'telar', args: ['mcp'] };
  const cwd = scratchRepository({
    '.mcp.json': json({ mcpServers: { telar: onWindows } }),
    '.cursor/mcp.json': json({ mcpServers: { telar: own } }),
  });
  for (const host of ['claude', 'cursor']) await machine.json(['setup', host], { cwd });
  expect(readJson(cwd, '.mcp.json').mcpServers.telar.command).toBe('sh');
  expect(readJson(cwd, '.cursor/mcp.json').mcpServers.telar).toEqual(own);
});

test('a new worktree is guarded, and a teammate without Telar is not locked out', async () => {
  const { machine, project } = await guardedProject();
  git(project, 'add', '.');
  git(project, 'commit', '--message=Connect Telar');
  const [worktree, clone] = [join(scratchFolder(), 'tree'), scratchFolder()];
  git(project, 'worktree', 'add', worktree);
  git(project, 'clone', project, clone);

  expect((await hostIn(machine, worktree).edit('app.ts')).stderr).toContain('no_work');
  const teammate = hostIn(bareMachine(), clone);
  expect([await teammate.edit('app.ts'), await teammate.event('Stop')]).toEqual(
    Array(2).fill({ code: 0, stdout: '', stderr: '' }),
  );
});

test('doctor runs the installed hook, and fails when that does not refuse', async () => {
  const { machine, project: cwd } = await guardedProject();
  const findings = async () => {
    const { code, stdout } = await machine.run(['doctor', '--json'], { cwd });
    return {
      code,
      ...Object.fromEntries(JSON.parse(stdout).checks.map(({ name, status }) => [name, status])),
    };
  };
  expect(await findings()).toMatchObject({ code: 0, core: 'ok', claude: 'ok' });
  expect(
    (await shell('"$HOME/.local/bin/telar" status', cwd, { ...machine.env, TELAR_HOME: '' })).stdout,
  ).toContain('project-1');

  rmSync(join(machine.root, '.local/bin/telar'));
  expect(await findings()).toMatchObject({ code: 1, claude: 'failed' });
  await machine.json(['setup', 'claude', '--remove'], { cwd });
  expect(await findings()).toMatchObject({ code: 1, hook: 'failed' });
});
