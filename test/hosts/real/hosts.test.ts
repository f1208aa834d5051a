import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { git, scratchRepository } from '#test/support/scratch.ts';
import { connected } from './connected.ts';
import { usagePerReply } from './model.ts';
import { realHosts } from './programs.ts';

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
    expect((await telar('work', 'changes', 'work-1')).files).toMatchObject([{ path: 'src/label.ts' }]);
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
    expect(heard[1].match(/Telar refuses/g)).toHaveLength(1);
    expect(heard[1]).toContain('work_start');
    expect(heard[1]).not.toContain('.local/bin');
    expect(existsSync(join(project, 'label.ts'))).toBe(true);
    expect(await telar('node', 'get', 'work-1')).toMatchObject({ status: 'closed', result: 'Fixed' });
    const { items } = await telar('work', 'history', 'work-1');
    expect(items.map(({ text }) => text)).toContain('Found it');
    expect(new Set(items.map(({ author }) => JSON.stringify(author))).size).toBe(1);
  });

  test("its shell's changes are its work's, the owner's are kept from it, and an undo tells them apart", async () => {
    const { host, project, telar, owner } = await connected(name);
    await owner('policy', 'set', '--guard', 'assist');
    const [price, notes] = [join(project, 'src/price.ts'), join(project, 'notes.md')];
    const { heard } = await host.ask('Fix the typo', [
      host.shell('sed -i s/eruos/euros/ src/price.ts && false'),
      async () => {
        writeFileSync(notes, 'Mine');
        return host.shell('rm notes.md');
      },
      'Fixed.',
    ]);

    expect(heard[2]).toContain('did not make, in notes.md');
    expect((await telar('work', 'changes', 'work-1')).files).toMatchObject([{ path: 'src/price.ts' }]);
    await owner('work', 'undo', 'work-1');
    expect(readFileSync(price, 'utf8')).toContain('eruos');
    expect(readFileSync(notes, 'utf8')).toBe('Mine');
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

test.for(realHosts)('a failing check sends %s back', async (name) => {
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
  const { input, cached, output } = usagePerReply;
  expect((await telar('usage', 'get', 'work-1')).tokens).toBe(4 * (input + cached + output));
});

test('opencode run, when it is sent back, stays guarded, asks nobody, and leaves work open that says why', async () => {
  const { host, project, telar, owner } = await connected('opencode');
  await owner('policy', 'set', '--guard', 'assist');
  await owner('node', 'create', 'rule', 'Tested', '--always', '--verification', 'Look', '--check', 'false');
  const outside = join(scratchRepository({ 'a.ts': '' }), 'a.ts');
  const { heard } = await host.ask('Add a label', [
    host.write(join(project, 'label.ts'), 'euros'),
    'Added.',
    host.shell('cat .env'),
    // OpenCode asks its user before it reads outside the project.
    { name: 'read', input: { filePath: outside } },
  ]);
  expect(heard[3]).toContain('.env is private');
  expect(await telar('node', 'get', 'work-1')).toMatchObject({ status: 'pending' });
  const { items } = await telar('work', 'history', 'work-1');
  expect(items.map(({ text }) => text).join()).toMatch(/stays open.*rule-1 failed/);
});
