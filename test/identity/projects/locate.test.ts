import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRule, createWork, idsOf, openLoom } from '#test/support/loom.ts';
import { git, scratchFolder, scratchRepository } from '#test/support/scratch.ts';

test('subfolders, symlinks and worktrees resolve to the project, and adding them again gives the same', async () => {
  const { owner, agent } = await openLoom();
  const path = scratchRepository({ 'src/a b/ñ.txt': '' });
  const elsewhere = scratchFolder();
  git(path, 'worktree', 'add', join(elsewhere, 'tree'));
  symlinkSync(path, join(elsewhere, 'link'));
  const project = await owner('project.add', { path });

  for (const cwd of [
    path,
    join(path, 'src/a b'),
    join(path, 'gone'),
    join(elsewhere, 'link/src'),
    join(elsewhere, 'tree/src'),
  ]) {
    expect((await agent('a', cwd)('core.status')).project, cwd).toBe(project.id);
  }
  for (const cwd of [elsewhere, `${path}-sibling`])
    expect((await agent('a', cwd)('core.status')).project).toBeUndefined();
  for (const again of [`${path}/`, join(elsewhere, 'link'), join(elsewhere, 'tree')]) {
    expect(await owner('project.add', { path: again })).toEqual(project);
  }
});

test('a moved project is found by its remote, which is stored without credentials', async () => {
  const { owner, agent, store } = await openLoom();
  const path = scratchRepository();
  git(path, 'remote', 'add', 'origin', 'https://me:hunter2@git.example/shop.git');
  const { id } = await owner('project.add', { path });
  const moved = join(scratchFolder(), 'moved');
  renameSync(path, moved);
  git(moved, 'remote', 'set-url', 'origin', 'git@git.example:shop');

  expect((await agent('a', moved)('core.status')).project).toBe(id);
  expect((await owner('project.list')).items).toMatchObject([{ id, path: moved }]);
  expect(store.connection.serialize().includes('hunter2')).toBe(false);
});

test('a project sees its own cards and those of all, and a call from outside sees every project', async () => {
  const { owner, agent } = await openLoom();
  const [shop, blog] = [scratchFolder(), scratchFolder()];
  for (const path of [shop, blog]) await owner('project.add', { path });
  const inShop = await createWork(agent('a', shop), { priority: 3 });
  const inBlog = await createWork(agent('a', blog));
  const inAll = await createWork(agent('a', shop), { project: null });
  await createRule(agent('a', blog), { title: 'Blog only', always: true });

  const a = agent('a', shop);
  expect(idsOf(await a('work.ready'))).toEqual([inAll, inShop]);
  expect(idsOf(await a('node.search', { query: 'some' }))).not.toContain(inBlog);
  expect(idsOf(await agent()('work.ready'))).toEqual([inBlog, inAll, inShop]);
  expect((await a('work.claim')).context.text).not.toContain('Blog only');
});

test("work claimed in a project gets the project's resource and the general procedure", async () => {
  const { owner, agent } = await openLoom();
  const path = scratchFolder();
  const { resource } = await owner('project.add', { path });
  const { work } = await agent('a', path)('work.start', { title: 'T' });
  expect((await owner('node.get', { id: work.id })).linked).toMatchObject([
    { title: 'General procedure' },
    { id: resource },
  ]);
});

test('only an existing folder, named in whole, can be a project', async () => {
  const { owner } = await openLoom();
  const folder = scratchFolder({ file: '' });
  for (const path of ['relative', join(folder, 'file'), join(folder, 'missing')]) {
    expect(await owner.fails('project.add', { path })).toMatchObject({ code: 'invalid' });
  }
});
