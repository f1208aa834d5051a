import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#test/support/scratch.ts';
import { byHand, contentsOf, openWorkplace } from './workplace.ts';

const discardingEdits = [
  'git checkout .',
  'git checkout -- src/a.txt',
  'git checkout src',
  "git checkout -- '*.txt'",
  'git checkout HEAD src/a.txt',
  'git checkout -f',
  'git switch --discard-changes main',
  'git restore .',
  'git -C src restore a.txt',
  'git restore --staged --worktree src',
  'git reset --hard',
  'git stash && git stash drop',
  'git checkout -- $FILES',
  'rm src/a.txt',
  'rm -rf src',
  'cd src && rm *',
  'git rm -f src/a.txt',
  "find src -name '*.txt' -delete",
  'bash -c "git restore src"',
  'npm run reset',
];

async function openShop() {
  const workplace = await openWorkplace();
  workplace.owner.write('package.json', JSON.stringify({ scripts: { reset: 'git checkout .' } }));
  workplace.owner.sh('mkdir src; cp a.txt src; git add .; git commit -m Source');
  return workplace;
}

test("to discard nothing or one's own attempt is free, and the owner's edit in the same file makes it need approval", async () => {
  const { owner, agent } = await openShop();
  const a = await agent();
  const objections = async () =>
    Object.fromEntries(
      await Promise.all(discardingEdits.map(async (each) => [each, await a.objection(each)])),
    );
  const all = (value) => Object.fromEntries(discardingEdits.map((each) => [each, value]));
  expect(await objections()).toEqual(all(undefined));
  await a.replace('src/a.txt', 'line 5', 'attempt');
  await a.run('git commit -am Half; echo more >> src/a.txt');
  expect(await objections()).toEqual(all(undefined));
  owner.replace('src/a.txt', 'line 9', 'by the owner');
  expect(await objections()).toEqual(all(expect.stringContaining('did not make, in src/a.txt')));

  for (const harmless of [
    'git checkout -- b.txt',
    'git checkout -b other',
    'git restore --staged .',
    'git stash',
    'git clean -fd',
    'git reset HEAD~1',
    'rm b.txt',
    'rm -f nothing',
  ])
    expect(await a.objection(harmless), harmless).toBeUndefined();
  owner.sh('git add src');
  expect(await a.objection('git checkout .')).toBeUndefined();
  expect(await a.objection('git reset --hard')).toContain('src/a.txt');
});

test("one's own attempt is known under autocrlf too", async () => {
  const { owner, agent } = await openWorkplace();
  owner.sh('git config core.autocrlf true; rm a.txt; git checkout a.txt');
  const a = await agent();
  await a.replace('a.txt', 'line 5', 'attempt');
  expect(owner.read('a.txt')).toContain('\r\n');
  expect(await a.objection('git checkout .')).toBeUndefined();
});

test('a discard is snapshotted, its request names what would be lost, and a restore brings that back', async () => {
  const { loom, folder, owner, agent } = await openWorkplace();
  const [a, b] = [await agent('a'), await agent('b')];
  await b.write('of-b.txt', 'x\n');
  owner.replace('a.txt', 'line 9', 'by the owner');
  const before = contentsOf(folder);
  const command = 'git reset --hard && git clean -fd';
  const snapshots = async () => (await loom.owner('snapshot.list')).items.length;

  expect((await a.call('guard.check', { command })).reasons).toMatchObject([{ code: 'approval_required' }]);
  const { actions } = await a.approved(command);
  expect(actions[0].loses).toEqual([
    expect.stringContaining('in a.txt'),
    expect.stringContaining('in of-b.txt'),
  ]);
  expect(await a.call('guard.check', { command, dryRun: true })).toMatchObject({ allow: true });
  expect(await snapshots()).toBe(2);

  const snapshot = await a.run(command);
  expect(owner.sh('git status --short')).toBe('');
  expect((await loom.owner('snapshot.list')).items[0]).toMatchObject({
    id: snapshot,
    reason: 'discard',
    work: a.work,
    command,
  });
  expect((await loom.owner('snapshot.restore', { id: snapshot, paths: ['a.txt'] })).files).toEqual(['a.txt']);
  expect(await loom.owner.fails('snapshot.restore', { id: snapshot, paths: ['typo.txt'] })).toMatchObject({
    code: 'not_found',
  });
  await loom.owner('snapshot.restore', { id: snapshot });
  expect(contentsOf(folder)).toEqual(before);
});

test('what no snapshot holds needs approval: the repository, and ignored files that no build makes', async () => {
  const { owner, agent } = await openWorkplace();
  owner.sh(
    'mkdir -p dist node_modules/x data; echo x > dist/out.js; echo x > node_modules/x/i.js; echo rows > data/shop.db; touch .git/index.lock; sleep 0.05',
  );
  const a = await agent();
  await a.run('echo scratch > mine.db; git init -q scratch; git -C scratch commit --allow-empty -m Try');
  for (const command of [
    'rm -rf .git',
    'mv .git /tmp/away',
    'rm -rf .git/objects',
    'rm .git/refs/heads/main',
    'rm -rf .[a-z]*',
  ])
    expect(await a.objection(command), command).toContain("repository's history");
  for (const command of ['rm data/shop.db', 'rm -r data', 'git clean -fdx', 'git clean -fX data'])
    expect(await a.objection(command), command).toMatch(/ignored files.*: data\/shop\.db\./);
  for (const command of [
    'rm -rf dist node_modules',
    'rm dist/out.js',
    'rm -rf dist/*',
    'rm mine.db',
    'rm -rf scratch',
    'rm .git/index.lock',
    'git clean -fdx -e data -e shop.db',
    'git clean -ndx',
  ])
    expect(await a.objection(command), command).toBeUndefined();
});

const forget = 'git reflog expire --expire=now --all; git gc -q --prune=now';

test("a stash or a branch of the owner's needs approval, and comes back after git has pruned it", async () => {
  const { loom, owner, agent } = await openWorkplace();
  owner.sh(
    'git checkout -b idea; echo idea >> b.txt; git commit -am "An idea"; git checkout main; echo x >> a.txt; echo y > new.txt; git stash -um Half',
  );
  const tips = owner.sh('git rev-parse idea stash');
  const a = await agent();
  for (const command of ['git stash drop', 'git stash drop 0', 'git stash clear'])
    expect(await a.objection(command), command).toContain(
      'the stash "On main: Half", with changes to a.txt, new.txt',
    );
  for (const command of [
    'git branch -D idea',
    'git branch -f idea main',
    'git checkout -B idea',
    'git branch | xargs git branch -D',
    'git update-ref -d refs/heads/idea',
  ])
    expect(await a.objection(command), command).toMatch(/only idea holds: \w{7} An idea/);
  expect(await a.objection('git branch -d idea')).toBeUndefined();

  const command = 'git stash drop; git branch -D idea';
  await a.approved(command);
  const snapshot = await a.run(command);
  owner.sh(forget);
  expect((await loom.owner('snapshot.restore', { id: snapshot })).commits).toEqual([
    { kind: 'stash', name: 'On main: Half' },
    { kind: 'branch', name: 'idea' },
  ]);
  expect(owner.sh('git rev-parse idea stash')).toBe(tips);
  owner.sh('git fsck --full; git stash pop');
  expect(owner.read('new.txt')).toBe('y\n');
});

test("commits and stashes that are one's own, or have landed by a squash, are free", async () => {
  const { owner, agent } = await openWorkplace();
  owner.sh(
    'git checkout -b done; echo done >> b.txt; git commit -am Done; git checkout main; git merge --squash done; git commit -m Squashed; sed -i s/done/later/ b.txt; git commit -am Later',
  );
  const a = await agent();
  expect(await a.objection('git branch -D done')).toBeUndefined();
  expect(await a.objection('git reset --hard HEAD~1')).toContain('Later');
  await a.run('git checkout -b try; echo try >> a.txt; git commit -am Try');
  expect(await a.objection('git reset --hard HEAD~1')).toBeUndefined();
  await a.run('git checkout main');
  await a.run('echo again >> b.txt');
  await a.run('git stash');
  for (const command of ['git branch -D try', 'git stash drop'])
    expect(await a.objection(command), command).toBeUndefined();

  owner.replace('a.txt', 'line 1', 'by the owner');
  await a.run('git commit -am "With what was there"');
  expect(await a.objection('git reset --hard HEAD~1')).toContain('With what was there');
});

test('a worktree with uncommitted work needs approval to be removed, and a restore makes it again', async () => {
  const { loom, owner, agent } = await openWorkplace();
  const worktree = join(scratchFolder(), 'side');
  owner.sh(`git worktree add -b side ${worktree}`);
  const a = await agent();
  const command = `git worktree remove --force ${worktree}`;
  expect(await a.objection(command)).toBeUndefined();
  byHand(worktree).sh('echo x >> a.txt; echo y > new.txt');
  const before = contentsOf(worktree);
  for (const each of [command, `rm -rf ${worktree}`])
    expect(await a.objection(each), each).toContain('in a.txt, new.txt');

  await a.approved(command);
  const snapshot = await a.run(command);
  expect((await loom.owner('snapshot.restore', { id: snapshot, dryRun: true })).files).toContain('new.txt');
  await loom.owner('snapshot.restore', { id: snapshot });
  expect(contentsOf(worktree)).toEqual(before);
  expect(byHand(worktree).sh('git status --short --branch')).toBe('## side\n M a.txt\n?? new.txt');
});

test('a discard whose snapshot cannot be taken needs approval', async () => {
  const { loom, owner, agent } = await openWorkplace();
  const a = await agent();
  await a.write('attempt.txt', 'x\n');
  owner.sh(`echo y >> a.txt; cd ${loom.home}/snapshots; mv objects away; touch objects`);
  const { reasons } = await a.call('guard.check', { command: 'rm b.txt' });
  expect(reasons).toMatchObject([
    {
      code: 'approval_required',
      message: expect.stringMatching(/no snapshot could be taken|could not tell/),
    },
  ]);
  await a.approved('rm b.txt');
  expect((await a.call('guard.check', { command: 'rm b.txt' })).allow).toBe(true);
});
