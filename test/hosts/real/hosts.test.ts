import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { machineWithLoom } from '#test/support/command.ts';
import { git, scratchRepository } from '#test/support/scratch.ts';
import { usagePerReply } from './model.ts';
import { realHost, realHosts, trustCodexHooks, type RealHost } from './programs.ts';

const files = {
  'package.json': JSON.stringify({ scripts: { test: 'echo all tests pass' } }),
  'src/price.ts': 'export const price = "ten eruos";\n',
  '.env': 'KEY=hunter2\n',
};

async function connected(name: RealHost, { trusted = true } = {}) {
  const machine = await machineWithLoom();
  const project = scratchRepository(files);
  const host = await realHost(name, machine, project);
  await machine.json(['setup', name], { cwd: project });
  if (name === 'codex' && trusted) await trustCodexHooks(host.env, project);
  const telar = (...args: string[]) => machine.json(args, { cwd: project });
  const owner = (...args: string[]) => machine.asOwner(args, { cwd: project });
  const doctor = async (cwd = project) => (await machine.run(['doctor'], { cwd })).code;
  return { host, project, telar, owner, doctor };
}

describe.each(realHosts)('%s', (name) => {
  test('in assist, a fix from a subfolder costs no refusal and no call, and leaves one closed item', async () => {
    const { host, project, telar, owner, doctor } = await connected(name);
    await owner('policy', 'set', '--guard', 'assist');
    await owner(
      'node',
      'create',
      'rule',
      'Prices are in euros',
      '--always',
      '--verification',
      'Look',
      '--check',
      'true',
    );
    const cwd = join(project, 'src');
    expect(await doctor(cwd)).toBe(0);

    const script = [
      host.shell('grep -rn eruos ..'),
      host.write(join(cwd, 'label.ts'), 'euros'),
      async () => {
        await owner('work', 'log', 'work-1', 'Mind the cache', '--kind', 'note');
        return host.shell('npm test');
      },
      'The label now says euros.',
    ];
    const { heard, firstRequest } = await host.ask('Fix the typo in the price', script, { cwd });

    expect(firstRequest.match(/Prices are in euros/g)).toHaveLength(1);
    expect(heard.join()).not.toContain('refuses');
    expect(heard[1]).toContain('ten eruos');
    expect(heard[3]).toContain('all tests pass');
    expect(heard.join().match(/Mind the cache/g)).toHaveLength(1);
    expect(readFileSync(join(cwd, 'label.ts'), 'utf8')).toContain('euros');
    expect((await telar('work', 'list', '--status', 'closed')).items).toMatchObject([
      { title: 'Fix the typo in the price', status: 'closed' },
    ]);
    expect((await telar('work', 'list')).items).toEqual([]);
    expect(await telar('node', 'get', 'work-1')).toMatchObject({ result: 'The label now says euros.' });
    const { input, cached, output } = usagePerReply;
    expect(await telar('usage', 'get', 'work-1')).toMatchObject({
      tokens: script.length * (input + cached + output),
      usd: expect.any(Number),
    });
    expect((await owner('session', 'unguarded')).items).toEqual([]);
  });

  test('in enforce it costs one refusal and two calls, and hook, MCP and shell are one session', async () => {
    const { host, project, telar, owner } = await connected(name);
    // Its sandbox keeps Codex from running `telar verify`, so its close runs the check.
    if (name === 'codex')
      await owner(
        'node',
        'create',
        'rule',
        'Labelled',
        '--always',
        '--verification',
        'Look',
        '--check',
        'test -e label.ts',
      );
    const write = host.write(join(project, 'label.ts'), 'euros');
    const log = { id: 'work-1', text: 'Found it' };
    const { heard } = await host.ask('Fix the typo', [
      write,
      async () => {
        expect(existsSync(join(project, 'label.ts'))).toBe(false);
        return host.telar('work_start', { title: 'Fix the typo' });
      },
      write,
      // The sandbox of Codex keeps its shell from the core.
      name === 'codex'
        ? host.telar('work_log', log)
        : host.shell('~/.local/bin/telar work log work-1 "Found it"'),
      host.telar('work_close', { id: 'work-1', result: 'Fixed', verification: 'Read it' }),
      'Done.',
    ]);

    expect(heard.filter((said) => said.includes('refuses'))).toEqual([heard[1]]);
    expect(heard[1]).toContain('work_start');
    expect(heard[1]).not.toContain('.local/bin');
    expect(existsSync(join(project, 'label.ts'))).toBe(true);
    expect(await telar('node', 'get', 'work-1')).toMatchObject({ status: 'closed', result: 'Fixed' });
    const { items } = await telar('work', 'history', 'work-1');
    expect(items.map(({ text }) => text)).toContain('Found it');
    expect(new Set(items.map(({ author }) => JSON.stringify(author))).size).toBe(1);
  });

  test('a worktree that lacks the files is guarded, and a folder outside the project is not', async () => {
    const { host, project } = await connected(name);
    const [worktree, elsewhere] = [join(project, 'trees/one'), scratchRepository()];
    git(project, 'worktree', 'add', worktree);
    const variables = { GEMINI_CLI_TRUST_WORKSPACE: 'true' };
    for (const cwd of [worktree, elsewhere])
      await host.ask('Write', [host.write(join(cwd, 'a.ts'), 'a')], { cwd, variables });
    expect([worktree, elsewhere].map((cwd) => existsSync(join(cwd, 'a.ts')))).toEqual([false, true]);
  });

  test('a session that goes round the hook is shown to the owner', async () => {
    const { host, project, owner, doctor } = await connected(name, { trusted: false });
    if (name === 'gemini')
      writeFileSync(join(project, '.gemini/settings.json'), '{"hooksConfig": {"enabled": false}}');
    const wayRound = {
      claude: { flags: ['--settings', '{"disableAllHooks":true}'] },
      codex: {},
      gemini: {},
      opencode: { variables: { OPENCODE_PURE: '1' } },
    }[name];
    await host.ask('Write a file', [host.write(join(project, 'a.ts'), 'a')], wayRound);
    expect(existsSync(join(project, 'a.ts'))).toBe(true);
    expect((await owner('session', 'unguarded')).items).toMatchObject([{ host: name, folder: project }]);
    expect(await doctor()).toBe(name === 'codex' || name === 'gemini' ? 1 : 0);
  });
});

test.for(['claude', 'codex', 'gemini'] as const)('a failing check sends %s back', async (name) => {
  const { host, project, telar, owner } = await connected(name);
  await owner('policy', 'set', '--guard', 'assist');
  await owner(
    'node',
    'create',
    'rule',
    'Tested',
    '--always',
    '--verification',
    'Look',
    '--check',
    'ls label.test.ts',
  );
  const write = (file: string) => host.write(join(project, file), 'euros');
  const { heard } = await host.ask('Add a label', [
    write('label.ts'),
    'Added.',
    write('label.test.ts'),
    'Added and tested.',
  ]);
  expect(heard[2]).toContain('No such file');
  expect(await telar('node', 'get', 'work-1')).toMatchObject({
    status: 'closed',
    result: expect.stringContaining('Added and tested.'),
  });
});

test.for([
  ['claude', { name: 'Agent', input: { subagent_type: 'general-purpose', run_in_background: false } }],
  ['opencode', { name: 'task', input: { subagent_type: 'general' } }],
] as const)("a subagent of %s works in its parent's session", async ([name, { name: tool, input }]) => {
  const { host, project, telar, owner } = await connected(name);
  await owner('policy', 'set', '--guard', 'assist');
  await host.ask('Add a label', [
    { name: tool, input: { ...input, description: 'Label', prompt: 'Write the label' } },
    host.write(join(project, 'label.ts'), 'euros'),
    'My part is done.',
    'The label is there.',
  ]);
  expect(await telar('node', 'get', 'work-1')).toMatchObject({
    title: 'Add a label',
    result: 'The label is there.',
  });
  expect((await owner('session', 'list')).items.filter(({ agent }) => agent.startsWith(name))).toHaveLength(
    1,
  );
});
