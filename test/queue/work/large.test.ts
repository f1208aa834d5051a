import { expect, test } from 'vitest';
import { openShop } from '#test/guard/shop.ts';
import { createRule, createWork, idsOf, openLoom } from '#test/support/loom.ts';

const parts = (count: number, each = (_n: number) => ({})) =>
  Array.from({ length: count }, (_, n) => ({ title: `Part ${n}`, ...each(n) }));

test('all the parts of a large plan are cancelled at once, and each gets its reason even across a restart', async () => {
  const loom = await openLoom();
  const { owner, agent } = loom;
  const { work, children } = await owner('work.plan', {
    title: 'Plan',
    children: parts(300, (n) => ({ after: n > 1 ? [n] : [] })),
  });
  const outsider = await createWork(owner, { links: [{ relation: 'blocked_by', to: children[200].id }] });
  await agent()('work.claim', { id: children[0].id });
  expect(await owner('work.cancel', { id: work.id, reason: 'No' })).toMatchObject({ held: [outsider] });
  expect(idsOf(await owner('work.list'))).toEqual([outsider]);
  await loom.restart();
  const noted = loom.store.connection
    .prepare(`select count(*), count(distinct work) from log where kind = 'cancelled'`)
    .raw();
  await expect.poll(() => noted.get()).toEqual([301, 301]);
  expect(await owner('node.get', { id: children[299].id })).toMatchObject({
    cancelled: true,
    result: `Cancelled with ${work.id}.`,
  });
});

test('a long loop is named by its ends, and a plan past its limit is refused whole', async () => {
  const { owner } = await openLoom();
  const { children } = await owner('work.plan', {
    title: 'Chain',
    children: parts(100, (n) => ({ after: n ? [n] : [] })),
  });
  const { code, message } = await owner.fails('link.add', {
    from: children[0].id,
    relation: 'blocked_by',
    to: children[99].id,
  });
  expect([code, message.match(/work-\d+/g).length, /\(91 more\)/.test(message)]).toEqual(['cycle', 12, true]);
  const dense = parts(150, (n) => ({ after: Array.from({ length: n }, (_, earlier) => earlier + 1) }));
  expect(await owner.fails('work.plan', { title: 'Dense', children: dense })).toMatchObject({
    code: 'too_large',
  });
  const looped = parts(3, (n) => ({ after: [((n + 1) % 3) + 1] }));
  expect(await owner.fails('work.plan', { title: 'Loop', children: looped })).toMatchObject({
    code: 'cycle',
  });
  expect((await owner('work.list', { limit: 500 })).items).toHaveLength(101);
});

test('a rule with paths holds from the moment that it is added, changed or retired, and for every file of a call', async () => {
  const { loom, ask, start } = await openShop();
  await start();
  const paths = Array.from({ length: 300 }, (_, n) => `lib/${n}.ts`);
  expect(await ask({ paths })).toEqual([]);
  const id = await createRule(loom.owner, { paths: ['web/**'] });
  expect(await ask({ paths })).toEqual([]);
  await loom.owner('node.update', { id, version: 1, paths: ['**/299.ts'] });
  expect(await ask({ paths, dryRun: true })).toEqual(['rules_unread']);
  await loom.owner('node.retire', { id });
  expect(await ask({ paths })).toEqual([]);
});
