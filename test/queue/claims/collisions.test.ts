import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { covers, GlobIndex } from '#core/queue/claims/globs.ts';
import { firstOverlap } from '#core/queue/claims/overlap.ts';
import { createWork, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const mayOverlap = (one: string, other: string) => firstOverlap([one], [other]) !== undefined;

test.each([
  ['src/**', 'src/api/a.ts', true],
  ['src', './src/api/**', true],
  ['**/*.ts', 'web/**', true],
  ['src/*.ts', 'src/a*', true],
  ['{api,web}/**', 'web/a.css', true],
  ['{src/a,lib/b}/**', 'lib/b/c', true],
  ['api/**', 'web/**', false],
  ['src/api', 'src/api2', false],
  ['src/*.ts', 'src/*.css', false],
  ['**/*.ts', '**/*.md', false],
  ['**/*.ts', 'README.md', false],
  ['src/*.{ts,js}', 'src/*.{css,md}', false],
])('%s and %s overlap: %s', (one, other, expected) => {
  expect([mayOverlap(one, other), mayOverlap(other, one)]).toEqual([expected, expected]);
});

test('two globs that cover one file always overlap', async () => {
  const joined = (folders, names) =>
    fc
      .tuple(fc.array(fc.constantFrom(...folders), { maxLength: 2 }), fc.constantFrom(...names))
      .map((parts) => parts.flat().join('/'));
  const glob = joined(['a', 'b', '*', '**', '{a,b}'], ['**', '*', 'a', '*.ts', 'x.*', 'x.ts', '?.md']);
  await fc.assert(
    fc.property(glob, glob, joined(['a', 'b'], ['x.ts', 'x.md', 'y.ts']), (one, other, file) => {
      fc.pre(covers([one], file) && covers([other], file));
      expect(mayOverlap(one, other)).toBe(true);
    }),
    { numRuns: 200, maxSkipsPerRun: 1000 },
  );
});

test('overlapping paths are refused naming the holder, and a claim with no id passes them over', async () => {
  const { agent, owner } = await openLoom();
  await agent('first')('work.start', { title: 'API', paths: ['api/**'] });
  const overlapping = await createWork(owner, { paths: ['api/users.ts'], priority: 0 });
  const apart = await createWork(owner, { paths: ['web/**'] });
  const b = agent('b');
  expect(await b.fails('work.claim', { id: overlapping })).toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('first'),
  });
  expect((await b('work.claim')).work.id).toBe(apart);
  expect(await b.fails('node.update', { id: apart, version: 1, paths: ['**'] })).toMatchObject({
    code: 'conflict',
  });
});

test('the same paths in two projects do not collide', async () => {
  const { agent, owner } = await openLoom();
  for (const session of ['a', 'b']) {
    const path = scratchFolder();
    await owner('project.add', { path });
    expect((await agent(session, path)('work.start', { title: 'T', paths: ['src/**'] })).work.status).toBe(
      'open',
    );
  }
});

test('an exclusive resource has one user at a time, however it is reached', async () => {
  const { agent, owner } = await openLoom();
  const uses = [
    {
      relation: 'uses',
      to: (await owner('node.create', { type: 'resource', title: 'Rig', exclusive: true })).id,
    },
  ];
  const follows = [
    {
      relation: 'follows',
      to: (await owner('node.create', { type: 'procedure', title: 'Flash', links: uses })).id,
    },
  ];
  await agent('a')('work.start', { title: 'One', links: uses });
  const b = agent('b');
  expect(await b.fails('work.start', { title: 'Two', links: follows })).toMatchObject({ code: 'conflict' });
  const { work } = await b('work.start', { title: 'Three' });
  expect(await b.fails('link.add', { from: work.id, ...uses[0] })).toMatchObject({ code: 'conflict' });
});

test('an index of globs finds exactly those that cover a path', async () => {
  const pathOf = (...segments: string[]) =>
    fc.array(fc.constantFrom(...segments), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/'));
  const glob = pathOf(
    'a',
    'b',
    'a.ts',
    '*',
    '**',
    '*.ts',
    '*.d.ts',
    '{a,b}',
    '{a/b,c}',
    '*.{ts,js}',
    '[ab]',
    '.',
    '!a',
    '(a|b).ts',
    '.*',
  );
  await fc.assert(
    fc.property(
      fc.array(glob, { maxLength: 8 }),
      pathOf('a', 'b', 'c', 'a.ts', 'b.js', 'x.d.ts', '.ts'),
      (globs, path) => {
        const index = new GlobIndex(globs.map((each) => [each, each]));
        expect(index.covering(path).sort()).toEqual(globs.filter((each) => covers([each], path)).sort());
      },
    ),
    { numRuns: 2000 },
  );
});

test('a claim passes any number of ready items that overlap, and takes the first that does not', async () => {
  const { owner, agent } = await openLoom();
  await agent('a')('work.start', { title: 'Held', paths: ['api/**'] });
  await owner('work.plan', {
    title: 'Plan',
    children: Array.from({ length: 300 }, (_, n) => ({ title: `Part ${n}`, paths: [`api/${n}.ts`] })),
  });
  expect((await agent('b').fails('work.claim')).message).toContain('All ready work overlaps a live claim');
  const free = await createWork(owner, { paths: ['web/**'] });
  expect((await agent('b')('work.claim')).work.id).toBe(free);
});
