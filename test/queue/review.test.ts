import { rmSync } from 'node:fs';
import { expect, test, onTestFinished } from 'vitest';
import { numbered, openWorkplace } from '#test/code/workplace.ts';
import { done } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

const waitingIn = async (loom) => (await loom.owner('review.list')).items.map(({ id, code }) => [id, code]);

test('only finished work that changed a file waits, until it is read and has landed', async () => {
  const { loom, owner, agent } = await openWorkplace();
  const [idle, a, b] = [await agent('idle'), await agent('a'), await agent('b')];
  await idle.close();
  await a.replace('a.txt', 'line 2\n', 'two\n');
  await b.write('new.txt', 'new\n');
  expect(await waitingIn(loom)).toEqual([]);
  await a.close();
  await b.close();
  await loom.owner('review.code', { id: a.work });
  expect(await waitingIn(loom)).toEqual([
    [a.work, 'uncommitted'],
    [b.work, 'uncommitted'],
  ]);

  owner.sh('git add -A && git commit -qm Both');
  expect(await waitingIn(loom)).toEqual([[b.work, 'landed']]);
  expect(await loom.owner('stats.today')).toMatchObject({ toReview: 1 });
  expect(await loom.owner('review.skip')).toEqual({ skipped: 1 });
  expect(await waitingIn(loom)).toEqual([]);
  expect((await loom.owner('review.get', { id: b.work })).read).toEqual([]);
});

test('work that was undone leaves Review', async () => {
  const { loom, agent } = await openWorkplace();
  const a = await agent();
  await a.write('new.txt', 'new\n');
  await a.close();
  await a.undo();
  expect(await waitingIn(loom)).toEqual([]);
});

test('comments go back with the work, and a second round shows only what is new', async () => {
  const { loom, folder, owner, agent } = await openWorkplace();
  const a = await agent();
  const id = a.work;
  await a.replace('a.txt', 'line 2\nline 3\n', 'two\nthree\n');
  await a.write('new.txt', 'new\n');
  await a.close();
  await loom.owner('review.code', { id });
  const comment = await loom.owner('review.comment', {
    id,
    path: 'a.txt',
    line: 2,
    endLine: 3,
    text: 'Use digits',
  });
  expect(comment).toMatchObject({ code: 'two\nthree', sent: false });
  const dropped = await loom.owner('review.comment', { id, path: 'new.txt', line: 1, text: 'Never mind' });
  await loom.owner('review.uncomment', { id: dropped.id });
  await loom.owner('work.reopen', { id, reason: 'See the comment' });

  owner.sh('git worktree add -q ../$(basename $PWD)-next');
  onTestFinished(() => rmSync(`${folder}-next`, { recursive: true }));
  const { context } = await loom.agent('next', `${folder}-next`)('work.claim', { id });
  expect(context.text).toContain('> a.txt:2-3: Use digits\n>\n>     two\n>     three');
  expect(context.text).toContain(`uncommitted on branch main in ${folder}, which is not your working tree`);
  expect(context.text).not.toContain('Never mind');
  await loom.owner('work.release', { id });

  await a.call('work.claim', { id });
  await a.replace('a.txt', 'two\n', '2\n');
  await loom.owner('review.comment', { id, path: 'a.txt', line: 3, text: 'This too' });
  expect((await a.call('core.status')).notices).toMatchObject([
    { text: expect.stringContaining('a.txt:3: This too') },
  ]);
  await a.close();

  const review = await loom.owner('review.get', { id });
  expect(review).toMatchObject({
    round: 2,
    waiting: true,
    read: ['new.txt'],
    comments: [{ sent: true, outdated: true }, { outdated: false }],
  });
  const after = review.seenUpTo;
  expect((await loom.owner('work.changes', { id, after })).files).toMatchObject([
    { path: 'a.txt', added: 1, removed: 1 },
  ]);
  expect((await loom.owner('work.diff', { id, after })).patch).toContain('-two\n+2\n three');
  await loom.owner('work.reopen', { id, reason: 'Once more' });
  expect((await a.call('work.claim', { id })).context.text).not.toContain('Use digits');
});

test('a tick holds only for what the owner had before them', async () => {
  const { loom, agent } = await openWorkplace();
  const a = await agent();
  await a.write('new.txt', 'one\n');
  const { upTo } = await loom.owner('review.get', { id: a.work });
  await a.write('new.txt', 'two\n');
  expect(await loom.owner('review.code', { id: a.work, upTo })).toEqual({ read: [] });
  expect(await loom.owner('review.code', { id: a.work })).toEqual({ read: ['new.txt'] });
  expect(await loom.owner('review.code', { id: a.work, undo: true })).toEqual({ read: [] });
  expect(await loom.owner.fails('review.code', { id: a.work, paths: ['a.txt'] })).toMatchObject({
    code: 'not_found',
  });
  expect(
    await loom.owner.fails('review.comment', { id: a.work, path: 'new.txt', line: 2, text: 'Hm' }),
  ).toMatchObject({ code: 'invalid' });
  expect(await a.call.fails('review.code', { id: a.work })).toMatchObject({ code: 'forbidden' });
});

test('a comment becomes a rule for its file, whatever that is called', async () => {
  const { loom, agent } = await openWorkplace();
  const a = await agent();
  await a.write('app/[id]/(shop).ts', 'price * 1.21\n');
  await a.close();
  const comment = await loom.owner('review.comment', {
    id: a.work,
    path: 'app/[id]/(shop).ts',
    line: 1,
    text: 'Keep money in cents',
  });
  const { rule } = await loom.owner('review.rule', { id: comment.id });
  const b = await agent('b');
  expect((await b.call('guard.check', { path: 'app/i/shop.ts' })).allow).toBe(true);
  expect(JSON.stringify(await b.call('guard.check', { path: 'app/[id]/(shop).ts' }))).toContain(rule.title);
});

test('what deserves a look is found by plain rules, the most serious first', async () => {
  const suite = (...tests: string[]) =>
    tests.map((name) => `test('${name}', () => {\n  expect(${name}()).toBe(1);\n});\n`).join('');
  const { loom, agent } = await openWorkplace(
    scratchRepository({
      'test/gone.test.js': suite('gone'),
      'test/fewer.test.js': suite('one', 'two', 'moved'),
      'test/hollow.test.js': suite('hollow'),
      'test/skipped.test.js': suite('skipped'),
      'test/renamed.test.js': suite('before'),
      'test.sh': 'true\n',
    }),
  );
  const a = await agent();
  await a.run('rm test/gone.test.js');
  await a.write('test/fewer.test.js', suite('one'));
  await a.write('test/other.test.js', suite('moved'));
  await a.replace('test/hollow.test.js', 'expect(hollow()).toBe(1)', 'expect(true).toBe(true)');
  await a.replace('test/skipped.test.js', 'test(', 'test.skip(');
  await a.write('test/renamed.test.js', suite('after'));
  await a.write('.github/workflows/ci.yml', 'on: push\n');
  await a.write('.husky/pre-commit', 'true\n');
  await a.write('package-lock.json', '{}\n');
  await a.observe('sh test.sh');
  await a.write('src/pay.js', 'const rate = 1;\nconst apiKey = "q8Zr41Lm0Xc7Tn29";\n');
  await a.write('README.md', 'Prose needs no test.\n');
  await loom.owner('node.update', { id: a.work, version: 1, paths: ['test', '.*/**', '*.json', '*.md'] });

  const { concerns, proofs } = await loom.owner('review.get', { id: a.work });
  expect(concerns.map(({ kind, path, line }) => [kind, path, line].filter(Boolean).join(' '))).toEqual([
    'secret src/pay.js 2',
    'test_deleted test/fewer.test.js',
    'test_deleted test/gone.test.js',
    'test_skipped test/skipped.test.js 1',
    'assertions_removed test/hollow.test.js',
    'untested src/pay.js',
    'ci .github/workflows/ci.yml',
    'hook .husky/pre-commit',
    'dependencies package-lock.json',
    'outside_paths src/pay.js',
  ]);
  expect(proofs).toMatchObject([{ outcome: 'passed', fresh: false }]);
  expect((await a.changes()).files.filter(({ generated }) => generated)).toMatchObject([
    { path: 'package-lock.json' },
  ]);
});

test('a key that spans lines is masked on both sides of a diff, which keeps its lines', async () => {
  const key = (letter: string) =>
    `-----BEGIN PRIVATE KEY-----\n${`${letter.repeat(64)}\n`.repeat(3)}-----END PRIVATE KEY-----\n`;
  const { loom, agent } = await openWorkplace(scratchRepository({ 'fixture.txt': key('A') + numbered(3) }));
  const a = await agent();
  await a.write('fixture.txt', key('B') + numbered(3));
  const dots = '•'.repeat(64);
  expect(await a.lines()).toEqual([...Array(3).fill(`-${dots}`), ...Array(3).fill(`+${dots}`)]);
  expect((await loom.owner('review.get', { id: a.work })).concerns[0]).toMatchObject({
    kind: 'secret',
    line: 2,
  });
});

test("a dependant's briefing says that the code it builds on has not landed", async () => {
  const { loom, folder, agent } = await openWorkplace();
  const a = await agent();
  await a.write('new.txt', 'new\n');
  await a.call('work.close', { id: a.work, ...done });
  const b = loom.agent('b', folder);
  const { id } = await b('node.create', {
    type: 'work',
    title: 'Next',
    links: [{ relation: 'blocked_by', to: a.work }],
  });
  const { context } = await b('work.claim', { id });
  expect(context.text).toContain('have not landed: they are uncommitted on branch main in your working tree');
});
