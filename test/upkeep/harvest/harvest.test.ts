import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { adapters } from '#core/hosts/adapters/index.ts';
import { organisationFiles } from '#core/hosts/setup/organisation-files.ts';
import { createWork, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function openProject(files: Record<string, string | Buffer>) {
  const loom = await openLoom();
  const path = scratchFolder(files);
  await loom.owner('project.add', { path });
  const agent = loom.agent('a', path);
  return { loom, path, agent, proposed: async () => (await agent('rule.proposed')).items };
}

test('a proposed rule has its source, topic and paths', async () => {
  const { path, agent, proposed } = await openProject({
    'AGENTS.md': '\uFEFF# Git\r\n\r\n- Never force push\r\n',
    'api/CLAUDE.md': 'Validate every input.',
    '.cursor/rules/ts.mdc': '---\ndescription: Types: strict\nglobs: *.{ts,tsx}, src/**\n---\nAvoid casts.',
    '.cursor/rules/all.mdc': '---\nalwaysApply: true\n---\nAnswer briefly, always.',
    '.claude/rules/sql.md': '---\npaths:\n  - "db/**"\n---\n# SQL\nName every index.',
  });
  expect(await agent('import.rules', { path, dryRun: true })).toMatchObject({ created: 5 });
  expect(await proposed()).toEqual([]);
  await agent('import.rules', { path });
  expect(await proposed()).toMatchObject([
    {
      title: 'Never force push',
      status: 'proposed',
      source: 'AGENTS.md:3',
      topic: 'Git',
      paths: [],
      always: false,
    },
    { source: 'api/CLAUDE.md:1', paths: ['api/**'] },
    { source: '.claude/rules/sql.md:6', topic: 'SQL', paths: ['db/**'] },
    { source: '.cursor/rules/all.mdc:4', always: true },
    { source: '.cursor/rules/ts.mdc:5', paths: ['**/*.{ts,tsx}', 'src/**'] },
  ]);
});

test('what setup wrote is not proposed', async () => {
  const { path, agent, proposed } = await openProject({ 'telar.json': '{"profiles": {"backend": {}}}' });
  for (const host of ['claude', 'codex', 'gemini', 'cursor'] as const) {
    for (const edit of [...adapters[host].files, ...organisationFiles(path, adapters[host].profiles)]) {
      const own = edit.path === 'AGENTS.md' ? 'Never force push.\n' : '';
      mkdirSync(dirname(join(path, edit.path)), { recursive: true });
      writeFileSync(join(path, edit.path), edit.add('') + own);
    }
  }
  await agent('import.rules', { path });
  expect(await proposed()).toMatchObject([{ title: 'Never force push.', source: 'AGENTS.md:8' }]);
});

test('terminal codes are no part of a rule, and a document without rules is pointed out', async () => {
  const { path, agent, proposed } = await openProject({ 'a.md': '\u001B[32mUse tabs.\u001B[0m', 'b.md': '' });
  await agent('import.rules', { path });
  expect(await proposed()).toMatchObject([{ title: 'Use tabs.' }]);
  expect((await agent('import.rules', { path: join(path, 'b.md') })).warnings).toEqual([
    expect.stringContaining('No statement'),
  ]);
});

test('binary files, looping links and ignored folders are skipped', async () => {
  const { path, agent } = await openProject({
    'a.md': 'Use tabs.',
    'binary.md': Buffer.from('Use\0spaces.'),
    '.gitignore': 'out/\n',
    'out/b.md': 'Use Make.',
    'node_modules/c/README.md': 'Use npm.',
    '.env': 'Use this key',
  });
  symlinkSync(path, join(path, 'loop'));
  symlinkSync('self.md', join(path, 'self.md'));
  expect(await agent('import.rules', { path })).toMatchObject({
    created: 1,
    skipped: 2,
    warnings: [expect.stringContaining('binary.md'), expect.stringContaining('self.md')],
  });
  expect((await agent.fails('import.rules', { path: join(path, '.env') })).code).toBe('invalid');
});

test('harvesting again proposes only what is new, and not what was rejected or reworded', async () => {
  const { loom, path, agent, proposed } = await openProject({ 'a.md': 'Use tabs. Avoid globals.' });
  await agent('import.rules', { path });
  const [tabs = '', globals = ''] = idsOf(await agent('rule.proposed'));
  await loom.owner('rule.reject', { ids: [tabs] });
  await loom.owner('node.update', { id: globals, version: 1, title: 'No globals' });

  writeFileSync(join(path, 'a.md'), '# Style\n- Pin versions\n- Avoid globals\n- Use **tabs**');
  expect(await agent('import.rules', { path })).toMatchObject({ created: 1, unchanged: 2 });
  expect((await proposed()).map(({ title }) => title)).toEqual(['No globals', 'Pin versions']);
  expect((await agent('node.get', { id: tabs })).status).toBe('retired');
});

test('the owner accepts rules in bulk, each with a verification, and they reach the next briefing', async () => {
  const { loom, path, agent, proposed } = await openProject({ 'a.md': 'Use tabs. Avoid globals.' });
  await agent('import.rules', { path });
  const ids = idsOf(await agent('rule.proposed'));
  const [tabs = '', globals = ''] = ids;
  await agent('node.update', { id: tabs, version: 1, verification: 'The formatter passes' });
  const { id: procedure } = await loom.owner('node.create', { type: 'procedure', title: 'Change code' });
  const acceptance = { ids, procedure, verification: 'Read the diff' };

  expect((await agent.fails('rule.accept', acceptance)).code).toBe('forbidden');
  expect((await loom.owner.fails('rule.accept', { ids })).message).toContain(`none on ${globals}.`);
  expect((await loom.owner.fails('rule.accept', { ...acceptance, versions: { [tabs]: 1 } })).code).toBe(
    'conflict',
  );
  expect(await proposed()).toHaveLength(2);

  expect((await loom.owner('rule.accept', acceptance)).accepted).toEqual(ids);
  const id = await createWork(agent, { links: [{ relation: 'follows', to: procedure }] });
  const { context } = await agent('work.claim', { id });
  expect(context.text).toMatch(/Use tabs.*The formatter passes.*Avoid globals.*Read the diff/s);
  expect((await loom.owner.fails('rule.reject', { ids })).code).toBe('conflict');
});
