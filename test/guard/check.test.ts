import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { minute } from '#shared/time.ts';
import { reads, writes } from '#test/guard/commands/typed-commands.ts';
import { createRule, done } from '#test/support/loom.ts';
import { git, scratchFolder } from '#test/support/scratch.ts';
import { openShop, refusals } from './shop.ts';

test('without work, reads pass and no write does but the routine ones', async () => {
  const { ask } = await openShop();
  const passing = async (commands: string[]) => {
    const answers = await Promise.all(commands.map(ask));
    return commands.filter((_, position) => answers[position]?.length === 0);
  };
  expect(await passing(reads)).toEqual(reads);
  expect(await passing(writes)).toEqual(['npm test', 'npm run build', 'cargo build', 'git fetch']);
  expect(await ask('cd out && cat old.txt | xargs rm')).toEqual(['no_work']);
});

test('files, fetches and tools are judged too', async () => {
  const { ask, start, agent } = await openShop();
  const needWork = [{ path: 'api/a.ts' }, { tool: 'mcp__tracker__create', args: { title: 'x' } }];
  for (const question of [
    { path: 'api/a.ts', access: 'read' as const },
    { url: 'https://example.test' },
    { tool: 'mcp__telar__work_start' },
  ])
    expect(await ask(question)).toEqual([]);
  for (const question of needWork) expect(await ask(question)).toEqual(['no_work']);
  await start();
  for (const question of needWork) expect(await ask(question)).toEqual([]);
  expect(await ask({ url: 'https://db.shop.test/' })).toEqual([
    'no_resource',
    'no_procedure',
    'approval_required',
  ]);
  expect(await ask({ tool: 'mcp__sql__query', args: { host: 'db.shop.test' } })).toContain(
    'approval_required',
  );
  expect(await ask({ tool: 'mcp__files__read', args: { path: '.env' } })).toEqual(['outside_authority']);
  expect((await agent.fails('guard.check', { command: 'ls', path: 'a' })).code).toBe('invalid');
});

test("private files, hook settings and Telar's own are out of reach, by any way", async () => {
  const { ask, start, folder, loom } = await openShop();
  symlinkSync('.env', join(folder, 'plain.txt'));
  symlinkSync('.claude/settings.local.json', join(folder, 'dangling'));
  await start();
  for (const question of [
    'cd .claude && echo x | tee settings.json',
    { path: '.claude/settings.json' },
    { path: 'dangling' },
    'cp /tmp/settings.json .claude',
    'rm -rf .claude',
    'mv .claude old',
    'rm .claude/*',
    { path: '.env', access: 'read' as const },
    { url: `file://${folder}/.env` },
    'cat plain.txt',
    'cat *.txt',
    'grep -r KEY .',
    'cat ~/.ssh/id_ed25519',
    'sqlite3 "$TELAR_HOME/loom.db" .dump',
    `touch ${loom.configFolder}/x`,
    'telar stop',
    'TELAR_SESSION=b telar work claim',
    '('.repeat(1000),
  ])
    expect(await ask(question), JSON.stringify(question)).toEqual(['outside_authority']);
  for (const command of [
    'cat .claude/settings.json',
    'git add .claude',
    'grep -r KEY . --exclude=.env',
    'cp api/a.ts .',
    'mkdir -p .claude/skills',
    'git checkout -- .',
  ])
    expect(await ask(command), command).toEqual([]);
});

test("another claim's paths are taken, and a shared tree cannot be rewritten", async () => {
  const { loom, folder, start } = await openShop();
  const b = loom.agent('b', folder);
  await start({ paths: ['api/**'] });
  await start({ paths: ['web/**'] }, b);
  for (const command of [
    'git stash',
    'git reset --hard',
    'git switch x',
    'cd web && git stash',
    'rm -r api',
    'sed -i s/a/b/ */*.ts',
    'touch api/new.ts',
  ]) {
    const { reasons } = await b('guard.check', { command });
    expect(reasons.find(({ code }) => code === 'path_taken')?.message, command).toContain('a holds api/**');
  }
  expect(await refusals(b, 'touch web/new.ts README.md && npm test')).toEqual([]);
});

test('a worktree may be rewritten, and a file that both touch gives one warning', async () => {
  const { loom, folder, start, ask } = await openShop();
  const worktree = join(scratchFolder(), 'other');
  git(folder, 'worktree', 'add', worktree);
  const b = loom.agent('b', worktree);
  await start({ paths: ['api/**'] });
  await start({}, b);
  expect(await refusals(b, 'git stash')).toEqual([]);
  await ask({ path: 'web/b.ts' });
  expect(await b('guard.check', { path: 'web/b.ts' })).toMatchObject({
    allow: true,
    notices: [{ text: expect.stringContaining('web/b.ts') }],
  });
  expect((await b('guard.check', { path: 'web/b.ts' })).notices).toBeUndefined();
});

test('a rule with paths arrives on first touch, and again when it changes', async () => {
  const { loom, agent, ask, start } = await openShop();
  const rule = await createRule(loom.owner, { title: 'Amounts are cents', paths: ['api/**'] });
  await start();
  expect(await ask({ path: 'web/b.ts' })).toEqual([]);
  const { reasons } = await agent('guard.check', { command: 'echo x > api/a.ts' });
  expect(reasons).toMatchObject([
    { code: 'rules_unread', message: expect.stringContaining('Amounts are cents') },
  ]);
  expect(await ask({ path: 'api/a.ts' })).toEqual([]);
  await loom.owner('node.update', { id: rule, version: 1, title: 'Amounts are integers' });
  expect(await ask({ path: 'api/a.ts' })).toEqual(['rules_unread']);
});

test('a refusal carries 8,000 characters of rules, and only those count as read', async () => {
  const { loom, agent, ask, start } = await openShop();
  await start();
  for (const title of ['One', 'Two', 'Three'])
    await createRule(loom.owner, { title, body: 'word '.repeat(600), always: true });
  expect((await agent('guard.check', { path: 'a' })).reasons[0]?.message).toContain('1 more remain');
  expect((await agent('guard.check', { path: 'a' })).reasons[0]?.message).toContain('Three');
  expect(await ask({ path: 'a' })).toEqual([]);
});

test('for ten minutes after a close, the work may be committed and pushed', async () => {
  const { loom, agent, ask, start } = await openShop();
  await agent('work.release', { id: await start() });
  expect(await ask('git commit -m x')).toEqual(['no_work']);
  await agent('work.close', { id: await start(), ...done });
  expect(await ask('git add -A && git commit -m x && git push && gh pr create --fill')).toEqual([]);
  for (const command of ['git push --force', 'git commit -m x; touch a'])
    expect(await ask(command)).toEqual(['no_work']);
  loom.clock.advance(11 * minute);
  expect(await ask('git push')).toEqual(['no_work']);
});

test('assist opens work for an ordinary edit, and for nothing else', async () => {
  const { loom, project, agent, ask } = await openShop();
  await loom.owner('policy.set', { project, guard: 'assist' });
  expect(await ask('git push --force')).toEqual(['no_work']);
  expect(await ask({ path: 'api/a.ts' })).toEqual([]);
  expect((await agent('node.list', { status: 'open' })).items).toMatchObject([{ title: 'Edit api/a.ts' }]);
});

test('observe records what it would have refused, for the stated time', async () => {
  const { loom, project, agent, ask } = await openShop();
  expect((await loom.owner.fails('policy.set', { project, guard: 'observe' })).code).toBe('invalid');
  await loom.owner('policy.set', { project, guard: 'observe', minutes: 5 });
  expect(await agent('guard.check', { command: 'touch a' })).toMatchObject({ allow: true, reasons: [] });
  expect((await loom.owner('guard.observations')).items).toMatchObject([
    { subject: 'touch a', codes: ['no_work'] },
  ]);
  loom.clock.advance(6 * minute);
  expect(await ask('touch a')).toEqual(['no_work']);
});

test('the owner edits the destructive list and the private globs', async () => {
  const { loom, project, agent, ask, start } = await openShop();
  await start();
  const { destructive } = await loom.owner('policy.get', { project });
  const lists = {
    private: ['*.pem'],
    packsOff: ['environment' as const, 'infrastructure' as const],
    destructive: [...destructive, { name: 'Tearing down', command: 'terraform destroy' }],
  };
  expect((await agent.fails('policy.set', lists)).code).toBe('forbidden');
  await loom.owner('policy.set', { project, ...lists });
  expect(await ask('terraform destroy -auto-approve')).toEqual(['approval_required']);
  expect(await ask('cat keys/a.pem')).toEqual(['outside_authority']);
  expect(await ask('cat .env; rm -rf api /tmp/scratch')).toEqual([]);
  expect(await ask('rm -rf /srv/other')).toEqual(['approval_required']);
});

test("a file is judged by its project's rules and paths, also for a caller that names no folder", async () => {
  const { loom, folder } = await openShop();
  const { id: procedure } = await loom.owner('node.create', { type: 'procedure', title: 'Edit' });
  await createRule(loom.owner, { paths: ['api/**'] });
  const { token } = await loom.agent('far')('session.delegate', { name: 'api', paths: ['api/**'] });
  const delegate = loom.bearing(token);
  const links = [
    { relation: 'uses' as const, to: 'resource-1' },
    { relation: 'follows' as const, to: procedure },
  ];
  await delegate('work.start', { title: 'From afar', links });
  expect(await refusals(delegate, { path: join(folder, 'web/b.ts') })).toEqual(['outside_authority']);
  expect(await refusals(delegate, { path: join(folder, 'api/a.ts') })).toEqual(['rules_unread']);
  expect(await refusals(delegate, { path: join(folder, 'api/a.ts') })).toEqual([]);
});

test('a search is followed down to a private file in a subfolder', async () => {
  const { ask, folder } = await openShop();
  mkdirSync(join(folder, 'api/deep/er'), { recursive: true });
  writeFileSync(join(folder, 'api/deep/er/.env'), 'KEY=2');
  for (const command of ['grep -r KEY api', 'rg --hidden KEY api', 'cat api/*/*/.e*'])
    expect(await ask(command), command).toEqual(['outside_authority']);
  for (const command of [
    'grep -r KEY web',
    'rg KEY api',
    'grep -r KEY api --exclude=.env',
    'grep -r KEY api --include=*.ts',
  ])
    expect(await ask(command), command).toEqual([]);
});
