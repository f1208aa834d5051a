import { parse } from 'jsonc-parser';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { connectHost } from '#core/hosts/setup/connect.ts';
import { agentHosts as hosts } from '#shared/hosts.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const setup = (folder, host, choices = {}) =>
  connectHost({ folder, host, commandFile: '/telar.cjs', ...choices });
const read = (folder, path) => readFileSync(join(folder, path), 'utf8');
const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((path) => [
      path,
      lstatSync(join(folder, path)).isFile() && readFileSync(join(folder, path), 'latin1'),
    ]);

beforeEach(() => {
  vi.stubEnv('HOME', scratchFolder());
  for (const name of [
    'XDG_CONFIG_HOME',
    'CLAUDE_CONFIG_DIR',
    'CODEX_HOME',
    'GEMINI_CLI_HOME',
    'COPILOT_HOME',
  ])
    vi.stubEnv(name, '');
  return () => void vi.unstubAllEnvs();
});

test.for([
  '{"model":"x","permissions":{"allow":["Read"]},"mcpServers":{"a":{"args":[1,2]}}}',
  '{\r\n\t"model": "x",\r\n\t"permissions": { "allow": ["Read", "mcp__telar"] }\r\n}',
  '\uFEFF// Ours\n{\n  "n": 1.0, // why\n  "hooks": {\n    /* none */\n  },\n  "e": "\\u00e9" // last\n}\n',
  '{\n    "mcpServers": {},\n    "hooks": { "Stop": [ ] },\n    "permissions": {\n        "allow": [\n        ],\n    },\n}\n',
  '{ // nothing\n}',
  '{}\n',
  '\n',
  '',
])('settings come back byte for byte: %j', (text) => {
  const paths = [
    '.claude/settings.json',
    '.mcp.json',
    '.codex/hooks.json',
    '.gemini/settings.json',
    '.cursor/hooks.json',
  ];
  const folder = scratchFolder(Object.fromEntries(paths.map((path) => [path, text])));
  const before = contentsOf(folder);
  for (const host of [...hosts, ...hosts])
    expect(setup(folder, host)).toMatchObject({ connected: true, hooked: true });
  expect(parse(read(folder, '.mcp.json'))).toHaveProperty('mcpServers.telar');
  for (const host of hosts) setup(folder, host, { remove: true });
  expect(contentsOf(folder)).toEqual(before);
});

test.for(['', '\n', '# No end', '\uFEFF# Mixed\r\n# endings\n\n\n', '# Windows\r\n'])(
  'instructions come back byte for byte: %j',
  (text) => {
    const folder = scratchFolder({ 'AGENTS.md': text, 'GEMINI.md': text, '.codex/config.toml': text });
    mkdirSync(join(folder, '.cursor'));
    const before = contentsOf(folder);
    for (const host of hosts) expect(setup(folder, host).connected).toBe(true);
    for (const host of hosts) setup(folder, host, { remove: true });
    expect(contentsOf(folder)).toEqual(before);
  },
);

test("what is the user's stays: a later permission, a server or a file of Telar's name, another encoding", () => {
  const theirs = {
    '.mcp.json': '{"mcpServers": {"telar": {"command": "mine"}}}',
    '.claude/rules/telar.md': 'Mine\n',
    'AGENTS.md': Buffer.from('Señal\n', 'latin1'),
  };
  const folder = scratchFolder(theirs);
  for (const host of hosts) setup(folder, host);
  const settings = read(folder, '.claude/settings.json').replace('"mcp__telar",', '"mcp__telar", "Read",');
  writeFileSync(join(folder, '.claude/settings.json'), settings);
  for (const host of hosts) setup(folder, host, { remove: true });
  expect(parse(read(folder, '.claude/settings.json'))).toEqual({ permissions: { allow: ['Read'] } });
  for (const [path, content] of Object.entries(theirs))
    expect(readFileSync(join(folder, path))).toEqual(Buffer.from(content));
});

test.for(['# Ours\n', ''])('a linked instruction stays until its last host goes: %j', (text) => {
  const folder = scratchFolder({ 'AGENTS.md': text });
  symlinkSync('AGENTS.md', join(folder, 'GEMINI.md'));
  const before = contentsOf(folder);
  setup(folder, 'codex');
  setup(folder, 'gemini');
  setup(folder, 'codex', { remove: true });
  expect(read(folder, 'GEMINI.md')).toContain('telar prime');
  setup(folder, 'gemini', { remove: true });
  expect(contentsOf(folder)).toEqual(before);
});

test('instructions in an earlier wording count as connected, and are removed', () => {
  const folder = scratchFolder();
  for (const host of hosts) setup(folder, host);
  for (const path of ['AGENTS.md', 'GEMINI.md', '.claude/rules/telar.md', '.cursor/rules/telar.mdc'])
    writeFileSync(join(folder, path), read(folder, path).replace('Do as Telar says', 'Heed Telar'));
  for (const host of hosts) {
    expect(setup(folder, host, { dryRun: true })).toMatchObject({ connected: true, removable: true });
    expect(setup(folder, host, { remove: true })).toMatchObject({ connected: false, removable: false });
  }
  expect(contentsOf(folder)).toEqual([]);
});

test('a record that would write settings is refused', () => {
  const folder = scratchFolder({ '.mcp.json': '{}' });
  setup(folder, 'claude');
  writeFileSync(join(folder, '.telar-setup.json'), JSON.stringify({ '.mcp.json': { '/': '"more": 1' } }));
  expect(() => setup(folder, 'claude', { remove: true })).toThrow('.telar-setup.json is damaged');
});

test("the user's own settings get the hook with the first project, and their bytes back after the last", () => {
  const theirs = '{\r\n  // Mine\r\n  "env": { "KEY": "hunter2" }\r\n}';
  const home = scratchFolder({ '.claude/settings.json': theirs, '.gemini/settings.json': '{}' });
  vi.stubEnv('HOME', home);
  const [one, other] = [scratchFolder(), scratchFolder()];
  const preview = JSON.stringify(setup(one, 'claude', { dryRun: true }));
  expect(preview).toContain('telar hook claude --user');
  expect(preview).not.toContain('hunter2');

  for (const folder of [one, other]) for (const host of hosts) setup(folder, host);
  for (const host of hosts) setup(one, host, { remove: true });
  expect(read(home, '.claude/settings.json')).toContain('telar hook claude --user');
  const moved = join(scratchFolder(), 'moved');
  renameSync(other, moved);
  for (const host of hosts) setup(moved, host, { remove: true });
  expect(
    contentsOf(home).filter(([path, content]) => content !== false && path !== '.local/bin/telar'),
  ).toEqual([
    ['.claude/settings.json', theirs],
    ['.gemini/settings.json', '{}'],
  ]);
});
