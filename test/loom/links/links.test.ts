import { expect, test } from 'vitest';
import { toFailure } from '#shared/errors.ts';
import { relations } from '#shared/relations.ts';
import { nodeTypes } from '#shared/vocabulary.ts';
import { createRule, createWork, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

test('exactly the pairs of the matrix can be linked', async () => {
  const { owner } = await openLoom();
  const create = async (type) =>
    (await owner('node.create', { type, title: type, ...(type === 'rule' && { verification: 'V' }) })).id;
  const accepted: string[] = [];
  for (const relation of relations) {
    for (const from of nodeTypes) {
      for (const to of nodeTypes) {
        const link = { from: await create(from), relation, to: await create(to) };
        const { code } = await owner('link.add', link).then(() => ({ code: 'linked' }), toFailure);
        expect(['linked', 'invalid']).toContain(code);
        if (code === 'linked') accepted.push(`${from} ${relation} ${to}`);
      }
    }
  }
  expect(accepted).toEqual([
    'work uses resource',
    'resource uses resource',
    'procedure uses resource',
    'work follows procedure',
    'procedure follows procedure',
    'work contains work',
    'resource contains resource',
    'work blocked_by work',
    'work governed_by rule',
    'resource governed_by rule',
    'procedure governed_by rule',
    'person operates resource',
    'person operates procedure',
    ...nodeTypes.map((type) => `${type} replaces ${type}`),
  ]);
});

async function linkAll(specs: string[]) {
  const a = (await openLoom()).agent();
  for (let n = 0; n < 4; n++) await createWork(a);
  const links = specs
    .map((spec) => spec.split(' '))
    .map(([from, relation, to]) => ({ from: `work-${from}`, relation, to: `work-${to}` }));
  for (const link of links.slice(0, -1)) await a('link.add', link);
  return a('link.add', links.at(-1)).catch(toFailure);
}

test.each([
  [['1 blocked_by 1'], 'work-1 → work-1'],
  [['1 contains 1'], 'work-1 → work-1'],
  [['1 blocked_by 2', '2 blocked_by 3', '3 blocked_by 1'], 'work-3 → work-1 → work-2 → work-3'],
  [['1 contains 2', '2 contains 1'], 'work-2 → work-1 → work-2'],
  [['1 contains 2', '2 contains 3', '3 blocked_by 1'], 'work-3 → work-1 → work-2 → work-3'],
  [['1 contains 2', '1 blocked_by 2'], 'work-1 → work-2 → work-1'],
  [['1 blocked_by 2', '1 contains 2'], 'work-2 → work-1 → work-2'],
  [['1 contains 2', '2 blocked_by 3', '3 blocked_by 1'], 'work-3 → work-1 → work-2 → work-3'],
  [['1 contains 2', '1 blocked_by 3', '3 blocked_by 2'], 'work-3 → work-2 → work-1 → work-3'],
  [['1 blocked_by 3', '3 blocked_by 2', '1 contains 2'], 'work-2 → work-1 → work-3 → work-2'],
])('%j would wait for ever, and the path is shown', async (specs, path) => {
  expect(await linkAll(specs)).toMatchObject({ code: 'cycle', message: expect.stringContaining(path) });
});

test.each([
  [['1 contains 2', '1 contains 3', '3 blocked_by 2']],
  [['1 blocked_by 2', '1 blocked_by 3', '2 blocked_by 4', '3 blocked_by 4']],
  [['1 contains 2', '3 contains 4', '2 blocked_by 4', '1 blocked_by 3']],
  [['1 contains 2', '1 contains 4', '2 blocked_by 3', '3 blocked_by 4']],
  [['1 blocked_by 2', '1 blocked_by 2']],
])('%j can all be finished, and is accepted', async (specs) => {
  expect(await linkAll(specs)).not.toHaveProperty('code');
});

test('a card has one parent', async () => {
  expect(await linkAll(['1 contains 3', '2 contains 3'])).toMatchObject({ code: 'conflict' });
});

test('a replaced card retires, points to its successor and hands over what relied on it', async () => {
  const { owner } = await openLoom();
  const old = await createRule(owner, { title: 'Old rule' });
  const work = await createWork(owner, { links: [{ relation: 'governed_by', to: old }] });
  const successor = await createRule(owner, {
    title: 'New rule',
    links: [{ relation: 'replaces', to: old }],
  });
  expect(await owner('node.get', { id: old })).toMatchObject({ status: 'retired', replacedBy: successor });
  const { text } = await owner('context.get', { id: work });
  expect(text).toContain('New rule');
  expect(text).not.toContain('Old rule');
  expect(await owner.fails('link.add', { from: old, relation: 'replaces', to: successor })).toMatchObject({
    code: 'conflict',
  });
});

test('what waited for replaced work waits for its successor', async () => {
  const a = (await openLoom()).agent();
  const old = await createWork(a);
  const dependant = await createWork(a, { links: [{ relation: 'blocked_by', to: old }] });
  const successor = await createWork(a, { links: [{ relation: 'replaces', to: old }] });
  expect(await a('node.get', { id: old })).toMatchObject({ status: 'closed', replacedBy: successor });
  expect((await a('node.get', { id: dependant })).whyNot).toMatchObject([
    { code: 'blocker', node: successor },
  ]);
});

test('what every claim is linked to cannot be retired, replaced or merged away', async () => {
  const { owner, agent } = await openLoom();
  const path = scratchFolder();
  await owner('project.add', { path });
  await agent('a', path)('work.start', { title: 'First' });
  for (const type of ['resource', 'procedure'] as const) {
    const [id, other] = [`${type}-1`, (await owner('node.create', { type, title: 'Other' })).id];
    const attempts = [
      owner.fails('node.retire', { id }),
      owner.fails('link.add', { from: other, relation: 'replaces', to: id }),
      owner.fails('gc.merge', { keep: other, retire: id }),
    ];
    for (const { message } of await Promise.all(attempts)) expect(message).toContain('so it stays');
  }
  await agent('b', path)('work.start', { title: 'Second' });
  expect((await agent('b', path)('guard.check', { path: 'a.ts' })).allow).toBe(true);
});
