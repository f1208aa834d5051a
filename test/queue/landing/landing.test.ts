import { expect, test } from 'vitest';
import { numbered } from '#test/code/workplace.ts';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { openHarbour } from './harbour.ts';

test('a branch is merged with what was left uncommitted, after a preview that changes nothing', async () => {
  const { loom, owner, agentOnBranch, land, state } = await openHarbour();
  const a = await agentOnBranch('feature');
  await a.replace('a.txt', 'line 2\n', 'draft\n');
  await a.run('git commit -qam Draft');
  await a.replace('a.txt', 'draft\n', 'two\n');
  await a.write('new.txt', 'new\n');
  await a.close();
  a.hand.write('notes.txt', 'by the owner\n');
  owner.replace('a.txt', 'line 19\n', 'nineteen\n');
  owner.sh('git commit -qam Meanwhile');
  owner.write('b.txt', 'being typed\n');

  const before = state();
  expect(await land(a, { dryRun: true })).toMatchObject({
    into: 'main',
    from: 'feature',
    commits: [{ subject: 'Draft' }],
    uncommitted: ['a.txt', 'new.txt'],
    files: ['a.txt', 'new.txt'],
  });
  expect(state()).toEqual(before);

  const { commit, warnings } = await land(a);
  expect(warnings).toEqual([]);
  expect(owner.sh('git log -1 --format="%H %an %(trailers:key=Telar-Work,valueonly)"')).toBe(
    `${commit} Owner ${a.work}`,
  );
  expect(owner.sh('git rev-parse HEAD^2')).toBe(owner.sh('git rev-parse feature'));
  expect(owner.read('a.txt')).toBe(
    numbered(20).replace('line 2\n', 'two\n').replace('line 19\n', 'nineteen\n'),
  );
  expect(owner.sh('git status --short')).toBe('M b.txt');
  expect(a.hand.sh('git status --short')).toBe('?? notes.txt');
  expect(owner.sh('git worktree list | wc -l')).toBe('2');
  expect((await a.changes()).code).toBe('landed');
  expect((await loom.owner('review.list')).items).toEqual([]);
  expect((await loom.owner('review.get', { id: a.work })).read).toEqual([]);
  expect((await land(a)).commit).toBeUndefined();
});

test('a squash is one commit, also from a branch whose worktree is gone, and moves no other checkout', async () => {
  const { owner, agentOnBranch, land } = await openHarbour();
  const a = await agentOnBranch('feature');
  for (const name of ['one', 'two'])
    await a.run(`echo ${name} > ${name}.txt && git add . && git commit -qm ${name}`);
  await a.close();
  owner.sh(`git worktree remove ${a.tree} && git checkout -qb elsewhere`);
  await land(a, { squash: true, message: '# Both files' });
  expect(owner.sh('git log main --format=%s')).toBe('# Both files\nFirst');
  expect(owner.sh('git diff --name-only HEAD main')).toBe('one.txt\ntwo.txt');
  expect(owner.has('one.txt')).toBe(false);
});

test.each(['stays', 'is gone'])(
  'landed work is undone on the base branch, when its worktree %s',
  async (fate) => {
    const { loom, owner, agentOnBranch, land } = await openHarbour();
    const a = await agentOnBranch('feature');
    await a.replace('a.txt', 'line 2\n', 'two\n');
    await a.write('new.txt', 'new\n');
    await a.close();
    await land(a, { squash: true });
    if (fate === 'is gone') owner.sh(`git worktree remove ${a.tree}`);
    owner.replace('a.txt', 'line 19\n', 'nineteen\n');

    owner.sh('git checkout -qb elsewhere');
    expect((await loom.owner.fails('work.undo', { id: a.work })).message).toContain(
      'on main, which is not checked out',
    );
    owner.sh('git checkout -q main');
    const { snapshot, warnings } = await loom.owner('work.undo', { id: a.work });
    expect(warnings).toEqual([expect.stringContaining('for you to commit')]);
    expect(owner.read('a.txt')).toBe(numbered(20).replace('line 19\n', 'nineteen\n'));
    expect(owner.has('new.txt')).toBe(false);
    expect((await a.changes()).files).toEqual([]);

    await loom.owner('snapshot.restore', { id: snapshot });
    expect(owner.sh('git status --short')).toBe('M a.txt');
    expect(await a.changes()).toMatchObject({
      code: 'landed',
      files: [{ path: 'a.txt' }, { path: 'new.txt' }],
    });
  },
);

test("work in the owner's checkout lands as its own changes alone, and the rest stays as it was", async () => {
  const { owner, agent, land } = await openHarbour();
  const [a, b] = [await agent('a'), await agent('b')];
  owner.replace('a.txt', 'line 1\n', 'staged\n');
  owner.sh('git add a.txt');
  owner.replace('a.txt', 'line 20\n', 'unstaged\n');
  await a.replace('a.txt', 'line 10\n', 'ten\n');
  await a.run(
    'rm b.txt && echo new > "-ñ $(touch) .txt" && ln -s a.txt link && printf x > run.sh && chmod +x run.sh',
  );
  await a.close();
  await b.replace('a.txt', 'line 11\n', 'eleven\n');
  await b.close();
  const onDisk = owner.read('a.txt');

  await land(a);
  const changed = (command: string) => owner.sh(`${command} | grep '^+[a-z]'`);
  expect(changed('git show -- a.txt')).toBe('+ten');
  expect(owner.sh('git -c core.quotePath=false show --summary --format= | cut -d" " -f2,4-')).toBe(
    'create 100644 -ñ  .txt\ndelete 100644 b.txt\ncreate 120000 link\ncreate 100755 run.sh',
  );
  expect(changed('git diff --cached')).toBe('+staged');
  expect(changed('git diff')).toBe('+eleven\n+unstaged');
  expect(owner.read('a.txt')).toBe(onDisk);
  expect(owner.sh('git status --short')).toBe('MM a.txt');

  await land(b);
  expect(changed('git show')).toBe('+eleven');
  expect(await a.lines()).toContain('+ten');
});

test('two works that rewrote one line land in their order', async () => {
  const { owner, agent, land, refusal } = await openHarbour();
  const [a, b] = [await agent('a'), await agent('b')];
  await a.write('new.txt', 'first\n');
  await a.close();
  await b.write('new.txt', 'second\n');
  await b.close();
  expect((await refusal(b)).message).toContain('new.txt');
  await land(a);
  await land(b);
  expect(owner.sh('git show HEAD~:new.txt HEAD:new.txt && git status --short')).toBe('first\nsecond');
});

test('line ends are committed as the repository wants them', async () => {
  const folder = scratchRepository({
    '.gitattributes': '*.txt text eol=crlf\n',
    'a.txt': numbered(9).replaceAll('\n', '\r\n'),
  });
  const { owner, agent, land } = await openHarbour(folder);
  const a = await agent();
  owner.replace('a.txt', 'line 9', 'nine');
  await a.replace('a.txt', 'line 1', 'one');
  await a.close();
  await land(a);
  expect(owner.sh('git cat-file blob HEAD:a.txt')).toBe(numbered(9).replace('line 1', 'one').trim());
});

test('the checks run on the merged result, with the dependencies, and hooks and signing apply', async () => {
  const { loom, owner, agentOnBranch, land, requireCheck, hook } = await openHarbour();
  const a = await agentOnBranch('feature');
  await a.write('new.txt', 'new\n');
  await a.close();
  owner.write('node_modules/tool/index.js', 'installed\n');
  owner.sh('echo later > later.txt && git add . && git commit -qm Later');
  const keys = scratchFolder();
  owner.sh(
    `ssh-keygen -q -t ed25519 -N "" -f ${keys}/key && git config gpg.format ssh && git config user.signingkey ${keys}/key && git config commit.gpgsign true`,
  );
  hook('commit-msg', 'echo "Seen-By: hook" >> "$1"');
  await requireCheck('cat new.txt later.txt node_modules/tool/index.js');

  await land(a);
  expect((await loom.owner('landing.get', { id: a.work })).landing).toMatchObject({
    status: 'done',
    output: expect.stringContaining('new\nlater\ninstalled\n'),
  });
  expect(owner.sh('git cat-file commit HEAD')).toMatch(/BEGIN SSH SIGNATURE.*Seen-By: hook/s);
});

test('to land work that waits for acceptance is to accept it, and a confidential title stays out of history', async () => {
  const { loom, owner, agent, land } = await openHarbour();
  await loom.owner('policy.set', { requireIndependentAcceptance: true });
  const a = await agent();
  await a.write('new.txt', 'new\n');
  expect((await a.close()).work.status).toBe('review');
  const { version } = await loom.owner('node.get', { id: a.work });
  await loom.owner('node.update', { id: a.work, version, confidential: true });
  await land(a);
  expect((await loom.owner('node.get', { id: a.work })).status).toBe('closed');
  expect(owner.sh('git log -1 --format=%B')).toBe(`${a.work}\n\nTelar-Work: ${a.work}`);
});
