import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { minute } from '#shared/time.ts';
import { pin } from '#test/support/loom.ts';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { byHand, numbered, openWorkplace } from './workplace.ts';

test("a work has the changes of its edits and commands, even a failed one, and none of the owner's", async () => {
  const { owner, agent } = await openWorkplace();
  owner.replace('a.txt', 'line 1\n', 'before the claim\n');
  const a = await agent();
  await a.replace('a.txt', 'line 5\n', 'edited\n');
  owner.replace('a.txt', 'line 6\n', 'by the owner\n');
  owner.write('notes.txt', 'mine\n');
  await a.run(
    "sed -i 's/line 15/by sed/' a.txt; echo made > 'año nuevo.txt'; mkdir dist; echo x > dist/out; false",
  );
  await a.run('git mv b.txt c.txt');

  expect(await a.changes()).toMatchObject({
    code: 'uncommitted',
    files: [
      { path: 'a.txt', status: 'modified', added: 2, removed: 2 },
      { path: 'año nuevo.txt', status: 'added', added: 1, removed: 0 },
      { path: 'c.txt', status: 'renamed', from: 'b.txt', added: 0, removed: 0 },
    ],
  });
  expect(await a.lines()).toEqual(['-line 5', '+edited', '-line 15', '+by sed', '+made']);
  expect((await a.call('work.diff', { id: a.work, path: 'c.txt' })).patch).toContain('rename from b.txt');
});

test('the owner gets both sides of a file whole, through a rename, and a binary one in base64', async () => {
  const { loom, agent } = await openWorkplace();
  const a = await agent();
  await a.run('git mv a.txt c.txt; echo more >> c.txt');
  const bytes = Buffer.from([0, 200, 255, 10]);
  await a.write('logo.png', bytes);
  const sides = (path) => loom.owner('work.file', { id: a.work, path });

  expect(await sides('c.txt')).toEqual({
    before: numbered(20),
    after: `${numbered(20)}more\n`,
    encoding: 'utf8',
  });
  expect(await sides('logo.png')).toEqual({ after: bytes.toString('base64'), encoding: 'base64' });
  await expect(sides('b.txt')).rejects.toMatchObject({ code: 'not_found' });
});

test('with no event after a tool, the next call or the close ends it', async () => {
  const { owner, agent } = await openWorkplace();
  const a = await agent();
  await a.begin({ command: 'node make.js' });
  owner.write('made.txt', 'x\n');
  await a.begin({ command: 'ls' });
  owner.write('mine.txt', 'x\n');
  await a.begin({ path: 'b.txt' });
  owner.write('b.txt', 'new\n');
  await a.close();
  owner.write('b.txt', 'newer\n');
  expect(await a.paths()).toEqual(['b.txt', 'made.txt']);
  expect(await a.lines()).not.toContain('+newer');
});

test('calls that a host runs side by side both count', async () => {
  const { owner, agent } = await openWorkplace();
  const a = await agent();
  const [first, second] = [await a.begin({ path: 'one.txt' }), await a.begin({ path: 'two.txt' })];
  owner.write('one.txt', '1\n');
  owner.write('two.txt', '2\n');
  await second.end();
  await first.end();
  expect(await a.paths()).toEqual(['one.txt', 'two.txt']);
});

test('where the commands of two agents overlap, a file that neither names is said to be shared', async () => {
  const { loom, owner, agent } = await openWorkplace();
  const [a, b] = [await agent('a'), await agent('b')];
  const running = [
    await a.begin({ command: 'node make.js > log.txt' }),
    await b.begin({ command: 'node other.js' }),
  ];
  owner.write('log.txt', 'x\n');
  owner.write('whose.txt', 'x\n');
  for (const { end } of running) await end();
  expect((await a.changes()).files.map(({ path, sharedWith }) => [path, sharedWith])).toEqual([
    ['log.txt', undefined],
    ['whose.txt', [b.work]],
  ]);
  expect(await b.paths()).toEqual(['whose.txt']);
  expect(await loom.owner.fails('work.undo', { id: a.work })).toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('cannot be told'),
  });
});

test.each([
  ['git checkout other', []],
  ['git merge --no-edit other', []],
  ['git merge --squash other', []],
  ['git cherry-pick other', []],
  ['git stash', []],
  ['git stash && git merge --no-edit other && git stash pop', []],
  ['./update.sh', []],
  ["git checkout other && sed -i 's/line 9/mine/' a.txt", ['-line 9', '+mine']],
  [
    "git checkout -b mine && sed -i 's/line 9/mine/' a.txt && git commit -m Mine a.txt && git checkout main",
    ['-line 9', '+mine'],
  ],
  ["sed -i 's/line 9/mine/' a.txt && git commit -am Mine && git rebase other", ['-line 9', '+mine']],
])('to move between commits writes no lines: %s', async (command, lines) => {
  const { owner, agent } = await openWorkplace();
  owner.sh(
    "echo 'git merge --no-edit other' > update.sh; chmod +x update.sh; git add .; git commit -m Script",
  );
  owner.sh(
    "git checkout -b other; sed -i 's/line 2$/theirs/' a.txt; echo x > new.txt; git add .; git commit -m Other; git checkout main",
  );
  owner.replace('b.txt', 'line 1', 'by the owner');
  const a = await agent();
  await a.run(command);
  expect(await a.lines()).toEqual(lines);
});

test('a diff outlives its worktree and its branch, and says where its code is, through a squash too', async () => {
  const { owner, agent } = await openWorkplace();
  const worktree = join(scratchFolder(), 'side');
  owner.sh(`git worktree add -b side ${worktree}`);
  const a = await agent('a', worktree);
  const code = async () => (await a.changes()).code;
  expect(await code()).toBe('none');
  await a.replace('a.txt', 'line 5\n', 'edited\n');
  expect(await code()).toBe('uncommitted');
  await a.run('git commit -am Edit');
  await a.close();
  expect(await code()).toBe('unmerged');
  owner.sh(
    `git merge --squash side && git commit -m Squashed && git worktree remove ${worktree} && git branch -D side`,
  );
  owner.sh(
    "sed -i 's/edited/edited again/' a.txt && git commit -am Later && git reflog expire --expire=now --all && git gc -q --prune=now",
  );
  expect(await code()).toBe('landed');
  expect(await a.lines()).toEqual(['-line 5', '+edited']);
});

test('changes in another worktree and in a repository inside the tree belong to the work too', async () => {
  const { owner, agent } = await openWorkplace();
  const worktree = join(scratchFolder(), 'side');
  owner.sh(`git worktree add -b side ${worktree}; git init -q vendor/lib; echo x > vendor/lib/x.txt`);
  const a = await agent();
  await a.run(`cd ${worktree} && echo there > there.txt`);
  await a.write('vendor/lib/x.txt', 'y\n');
  expect(await a.paths()).toEqual(['there.txt', 'vendor/lib/x.txt']);
  await a.undo();
  expect([byHand(worktree).has('there.txt'), owner.read('vendor/lib/x.txt')]).toEqual([false, 'x\n']);
});

test('paths are those of the project, where it is a folder of a repository', async () => {
  const top = scratchRepository({ 'shop/a.txt': 'a\n', 'lib/b.txt': 'b\n' });
  const { agent } = await openWorkplace(join(top, 'shop'));
  const a = await agent();
  await a.run('echo x >> a.txt; echo y >> ../lib/b.txt');
  expect(await a.paths()).toEqual([':/lib/b.txt', 'a.txt']);
  expect((await a.undo()).files).toEqual([':/lib/b.txt', 'a.txt']);
});

test('a file that a change of .gitignore brings into view is not that work', async () => {
  const { owner, agent } = await openWorkplace();
  owner.sh('echo rows > shop.db; touch -d "1 hour ago" shop.db');
  const a = await agent();
  await a.run('sed -i /db/d .gitignore');
  expect(await a.paths()).toEqual(['.gitignore']);
});

test('the watch survives a restart, a move of the project, and a claim that runs out', async () => {
  const { loom, folder, owner, agent } = await openWorkplace();
  const a = await agent();
  const { end } = await a.begin({ command: 'node make.js' });
  await loom.restart();
  owner.write('made.txt', 'x\n');
  await end();
  await a.begin({ command: 'node crash.js' });
  loom.clock.advance(120 * minute);
  await expect
    .poll(async () => (await loom.owner('snapshot.list', { work: a.work })).items[0].reason)
    .toBe('release');
  owner.write('mine.txt', 'x\n');

  const moved = join(scratchFolder(), 'moved');
  renameSync(folder, moved);
  await loom.agent('b', moved)('work.ready');
  expect((await a.undo()).files).toEqual(['made.txt']);
  expect(byHand(moved).has('made.txt')).toBe(false);
});

test('a diff masks the secrets that are known, and is as confidential as its work', async () => {
  const { loom, folder, agent } = await openWorkplace();
  await loom.owner('vault.open', { pin });
  await loom.owner('secret.put', { name: 'TOKEN', value: 'hunter2-hunter2' });
  const a = await agent();
  await a.write('config.ts', `const token = 'hunter2-hunter2';\n${numbered(1)}`);
  await a.close();
  for (const { patch } of [await a.call('work.diff', { id: a.work }), await a.undo(true)]) {
    expect(patch).toContain('const token');
    expect(patch).not.toContain('hunter2');
  }
  const { version } = await loom.owner('node.get', { id: a.work });
  await loom.owner('node.update', { id: a.work, version, confidential: true });
  const other = loom.agent('other', folder);
  expect(await other.fails('work.diff', { id: a.work })).toMatchObject({ code: 'not_found' });
  expect((await other('snapshot.list')).items).toEqual([]);
});

test('with no git, work goes on, says that it was not recorded, and a removal needs approval', async ({
  onTestFinished,
}) => {
  const { loom, folder } = await openWorkplace();
  vi.stubEnv('PATH', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  const a = loom.agent('a', folder);
  const { work, notices } = await a('work.start', { title: 'Fix' });
  expect(notices[0].text).toBe('No snapshot was taken. There is no git on the PATH.');
  expect((await a('guard.check', { path: 'a.txt' })).allow).toBe(true);
  expect((await a('work.changes', { id: work.id })).warnings).toEqual([
    expect.stringContaining('There is no git'),
  ]);
  expect((await a('guard.check', { command: 'rm a.txt' })).reasons).toMatchObject([
    { code: 'approval_required', message: expect.stringContaining('There is no git') },
  ]);
});
