import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRule, createWork, done, idsOf, openLoom } from '#test/support/loom.ts';
import { git, scratchFolder, scratchRepository } from '#test/support/scratch.ts';

test('a renamed folder is the same project, with or without git, and a stranger is not', async () => {
  const { owner, agent } = await openLoom();
  for (const path of [scratchFolder({ 'src/a': '' }), scratchRepository({ 'src/a': '' })]) {
    const { id } = await owner('project.add', { path });
    const [renamed, again] = [join(scratchFolder(), 'renamed'), join(scratchFolder(), 'again')];
    renameSync(path, renamed);
    expect((await agent('a', scratchRepository())('core.status')).project).toBeUndefined();
    expect((await agent('a', join(renamed, 'src'))('core.status')).project).toBe(id);
    renameSync(renamed, again);
    symlinkSync(again, renamed);
    expect(await owner('project.add', { path: again })).toMatchObject({ id, path: again });
  }
});

test('a repository with no remote is followed to another disk, and the owner can point at any folder', async () => {
  const { owner, agent } = await openLoom();
  const [repository, plain] = [scratchRepository(), scratchFolder()];
  for (const path of [repository, plain]) await owner('project.add', { path });
  const [copy, elsewhere] = [scratchFolder(), scratchFolder()];
  cpSync(repository, copy, { recursive: true });
  expect((await agent('a', copy)('core.status')).project).toBeUndefined();
  for (const path of [repository, plain]) rmSync(path, { recursive: true });
  expect((await agent('a', copy)('core.status')).project).toBe('project-1');

  expect(
    (await agent('a', elsewhere).fails('project.update', { id: 'project-2', path: elsewhere })).code,
  ).toBe('forbidden');
  expect((await owner.fails('project.update', { id: 'project-2', path: copy })).code).toBe('conflict');
  await owner('project.update', { id: 'project-2', path: elsewhere });
  expect((await agent('a', elsewhere)('core.status')).project).toBe('project-2');
});

test('a project of the first release is followed too', async () => {
  const loom = await openLoom();
  const path = scratchFolder();
  const { id } = await loom.owner('project.add', { path });
  loom.store.connection.exec('update projects set marks = null');
  await loom.restart();
  const renamed = join(scratchFolder(), 'renamed');
  renameSync(path, renamed);
  expect((await loom.agent('a', renamed)('core.status')).project).toBe(id);
});

test("a subfolder is its project, and a nested project keeps its parent's policy, rules and profiles", async () => {
  const { owner, agent } = await openLoom();
  const organisation = {
    knowledge: { layers: [{ id: 'goals', paths: ['goals.md'], required: true }] },
    profiles: { coder: { paths: ['vendor/*/src/**', 'docs/**'] } },
  };
  const path = scratchRepository({
    'telar.json': JSON.stringify(organisation),
    'goals.md': '',
    'web/a': '',
    'vendor/lib/telar.json': '{"policy": {"requireIndependentAcceptance": false}}',
  });
  const parent = await owner('project.add', { path });
  const project = parent.id;
  await owner('policy.set', { project, requireIndependentAcceptance: true, private: ['*.key'] });
  await createRule(owner, { project, title: 'Everywhere', always: true });
  await createRule(owner, { project, title: 'Vendored', paths: ['vendor/lib/src/**'] });
  const linked = await createRule(owner, { project, title: 'Linked' });
  await owner('link.add', { from: parent.resource, relation: 'governed_by', to: linked });
  expect(await agent()('project.add', { path: join(path, 'web') })).toEqual(parent);

  const inner = join(path, 'vendor/lib');
  git(inner, 'init');
  const a = agent('a', inner);
  const { id } = await a('project.add', { path: inner });
  expect(id).not.toBe(project);
  expect(await a('policy.get')).toMatchObject({ project: id, private: ['*.key'] });
  expect(idsOf(await a('node.list', { type: 'rule' }))).toHaveLength(3);
  const { work, context } = await a('work.start', { title: 'T', profile: 'coder' });
  expect(context.text).toMatch(/Everywhere[^]*Linked/);
  expect((await a('guard.check', { path: 'docs/a.md' })).reasons).toMatchObject([
    { code: 'outside_authority' },
  ]);
  expect((await a('guard.check', { path: 'src/a.ts' })).reasons).toMatchObject([{ code: 'rules_unread' }]);
  expect((await a('work.close', { id: work.id, ...done })).work.status).toBe('review');

  renameSync(inner, join(path, 'vendor/renamed'));
  expect((await agent('a', join(path, 'vendor/renamed'))('core.status')).project).toBe(id);
  mkdirSync(join(path, 'apart'));
  expect((await owner('project.add', { path: join(path, 'apart'), separate: true })).id).toBe('project-3');

  const file = join(scratchFolder(), 'loom.jsonl');
  await owner('export.create', { path: file });
  const other = await openLoom();
  await other.owner('import.telar', { path: file });
  expect(idsOf(await other.owner('node.list', { type: 'rule', project: id }))).toHaveLength(3);
});

test('a card moves to another project or to all, and an agent only proposes a move that loosens', async () => {
  const { owner, agent } = await openLoom();
  const [shop, blog] = [scratchFolder(), scratchFolder()];
  const { resource } = await owner('project.add', { path: shop });
  await owner('project.add', { path: blog });
  const a = agent('a', shop);
  const rule = await createRule(a, { always: true });
  const server = await a('node.create', { type: 'resource', title: 'S', environment: 'production' });
  const plan = await a('work.plan', { title: 'P', children: [{ title: 'Part' }] });

  expect(await a('node.update', { id: rule, version: 1, project: null })).not.toHaveProperty('project');
  for (const id of [rule, server.id, plan.work.id]) {
    const { proposal, project } = await a('node.update', { id, version: 1, project: 'project-2' });
    expect(project).not.toBe('project-2');
    const { changes } = await owner('proposal.get', { id: proposal.id });
    expect(changes[0].after.project).toBe('project-2');
    await owner('proposal.accept', { id: proposal.id });
    expect((await owner('node.get', { id })).project).toBe('project-2');
  }
  expect(idsOf(await agent('b', blog)('work.ready'))).toEqual([plan.children[0].id]);

  const id = await createWork(a);
  await a('work.claim', { id });
  for (const fixed of [id, resource])
    expect((await owner.fails('node.update', { id: fixed, version: 1, project: null })).code).toBe(
      'conflict',
    );
  await a('work.release', { id });
  await owner('node.update', { id, version: 1, project: 'project-2' });
  expect((await owner('node.get', { id })).linked.map((card) => card.id)).not.toContain(resource);
});
