import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHarbour } from './harbour.ts';

async function finished() {
  const harbour = await openHarbour();
  const a = await harbour.agentOnBranch('feature');
  await a.replace('a.txt', 'line 2\n', 'two\n');
  await a.write('new.txt', 'new\n');
  await a.close();
  return { ...harbour, a };
}

test.for([
  [
    'a conflict',
    ({ owner }) => owner.sh('sed -i "s/line 2$/mine/" a.txt && git commit -qam Mine'),
    'conflicts with main in a.txt',
  ],
  ["the owner's edit", ({ owner }) => owner.replace('a.txt', 'line 19', 'typing'), 'in the way: a.txt'],
  [
    'an ignored file',
    ({ owner }) =>
      owner.sh(
        'echo mine > new.txt && echo new.txt >> .git/info/exclude && git -C $(git worktree list | tail -1 | cut -d" " -f1) add -f new.txt',
      ),
    'in the way: new.txt',
  ],
  [
    'a failing check',
    ({ requireCheck }) => requireCheck('echo 2 tests failed; exit 3'),
    /exit code 3.*2 tests failed/s,
  ],
  [
    'a failing hook',
    ({ hook }) => hook('pre-commit', 'echo Not formatted >&2; exit 1'),
    /git commit failed.*Not formatted/s,
  ],
  ['a detached head', ({ owner }) => owner.sh('git checkout -q --detach'), 'is detached'],
  [
    'a merge in progress',
    ({ owner }) =>
      owner.sh('git merge -q --no-ff --no-commit $(git commit-tree -p HEAD -m Other HEAD^{tree})'),
    'git merge is in progress',
  ],
  [
    'a deleted worktree',
    ({ owner, a }) => owner.sh(`git worktree remove --force ${a.tree} && git branch -qD feature`),
    'is gone, and no commit has its changes to a.txt, new.txt',
  ],
  [
    'changes that were discarded',
    ({ a }) => a.hand.sh('git checkout -q . && rm new.txt'),
    'no longer in its working tree',
  ],
  [
    'work that is open again',
    ({ loom, a }) => loom.owner('work.reopen', { id: a.work, reason: 'More' }),
    'is not finished',
  ],
] as const)('%s stops a landing, which names it and changes nothing', async ([, arrange, cause]) => {
  const harbour = await finished();
  await arrange(harbour);
  const before = harbour.state();
  expect(await harbour.refusal(harbour.a)).toMatchObject({
    code: 'conflict',
    message: expect.stringMatching(cause),
    hint: expect.any(String),
  });
  expect(harbour.state()).toEqual(before);
});

test('a base that moves during the checks is not overwritten, and a second try lands on it', async () => {
  const { folder, owner, a, land, refusal, requireCheck } = await finished();
  await requireCheck(
    `test -f later.txt || (cd ${folder} && echo later > later.txt && git add . && git commit -qm Later)`,
  );
  expect((await refusal(a)).message).toContain('main moved while the checks ran');
  expect(owner.sh('git log -1 --format=%s')).toBe('Later');
  await land(a);
  expect(owner.has('new.txt')).toBe(true);
});

test('work that builds on unlanded work waits for it', async () => {
  const { loom, a, agentOnBranch, land, refusal } = await finished();
  const b = await agentOnBranch('next');
  await b.write('next.txt', 'next\n');
  await loom.owner('link.add', { from: b.work, relation: 'blocked_by', to: a.work });
  await b.close();
  expect((await refusal(b)).message).toContain(`builds on ${a.work}`);
  await land(a);
  expect((await land(b)).commit).toBeDefined();
});

async function duringCheck() {
  const harbour = await finished();
  const { loom, a, requireCheck, state } = harbour;
  await requireCheck('echo Waiting; while test -d $PWD; do sleep 0.05; done');
  const [before, failure] = [state(), loom.owner.fails('work.land', { id: a.work })];
  const landing = async () => (await loom.owner('landing.get', { id: a.work })).landing;
  await expect.poll(async () => (await landing())?.output).toContain('\nWaiting');
  return { ...harbour, before, failure, landing };
}

test('the owner watches a check, and stops it', async () => {
  const { loom, a, before, failure, state } = await duringCheck();
  await loom.owner('landing.stop', { id: a.work });
  expect((await failure).message).toContain('It was stopped');
  expect(state()).toEqual(before);
});

test('the core after one that stopped in the middle clears what was left, and says so', async () => {
  const { loom, before, landing, state } = await duringCheck();
  await loom.restart();
  await expect.poll(landing).toMatchObject({
    status: 'failed',
    failure: { message: expect.stringContaining('stopped in the middle') },
  });
  expect(state()).toEqual(before);
  expect(readdirSync(join(loom.home, 'landings'))).toEqual([]);
});

test('a core that stops as the branch moves leaves the work landed, and the next one knows', async () => {
  const { loom, owner, agent } = await openHarbour();
  const a = await agent();
  await a.replace('a.txt', 'line 2\n', 'two\n');
  await a.close();
  let left;
  const unsubscribe = loom.dispatcher.events.subscribe(() => {
    if (loom.store.connection.prepare('select 1 from landings where binding is not null').get())
      left ??= loom.store.connection.serialize();
  });
  const { commit } = await loom.owner('work.land', { id: a.work });
  unsubscribe();
  const landing = async () => (await loom.owner('landing.get', { id: a.work })).landing;
  await loom.restart(0, () => left);
  await expect.poll(landing).toMatchObject({ status: 'done', commit });
  expect(owner.sh('git status --short')).toBe('');

  // Killed a moment earlier, it had staged the file and not moved the branch.
  owner.sh('git reset -q --soft HEAD~');
  await loom.restart(0, () => left);
  await expect.poll(landing).toMatchObject({ status: 'failed' });
  expect(owner.sh('git diff --cached --name-only')).toBe('');
  expect(owner.read('a.txt')).toContain('two\n');
});
