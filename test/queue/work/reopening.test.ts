import { expect, test } from 'vitest';
import { idsOf, openLoom } from '#test/support/loom.ts';

const reason = 'Because';

test('cancelling names its parts, and reopening brings back those that went with it, as they were', async () => {
  const { owner } = await openLoom();
  const children = [{ title: 'Basket' }, { title: 'Payment', after: [1] }, { title: 'Dropped' }];
  await owner('work.plan', { title: 'Checkout', children });
  await owner('node.create', { type: 'work', title: 'Coupons' });
  await owner('link.add', { from: 'work-2', relation: 'contains', to: 'work-5' });
  await owner('work.cancel', { id: 'work-4', reason });
  const before = idsOf(await owner('work.ready'));

  expect(await owner('work.reach', { id: 'work-1' })).toMatchObject({ parts: { count: 3 } });
  const { parts } = await owner('work.cancel', { id: 'work-1', reason });
  expect(parts?.toSorted()).toEqual(['work-2', 'work-3', 'work-5']);
  const reach = await owner('work.reach', { id: 'work-2' });
  expect([idsOf(reach.parts), idsOf(reach.ancestors)]).toEqual([['work-5'], ['work-1']]);

  await owner('work.reopen', { id: 'work-1', reason, withParts: true });
  expect(idsOf(await owner('work.ready'))).toEqual(before);
  expect(await owner('node.get', { id: 'work-3' })).toMatchObject({ status: 'blocked' });
  expect(await owner('node.get', { id: 'work-5' })).not.toHaveProperty('result');
  expect(await owner('node.get', { id: 'work-4' })).toMatchObject({ cancelled: true });

  await owner('work.cancel', { id: 'work-1', reason });
  expect((await owner('work.reopen', { id: 'work-1', reason })).stillCancelled).toHaveLength(3);
});

test('parts whose notes were still being written come back too', async () => {
  const { owner } = await openLoom();
  const children = Array.from({ length: 160 }, (_, n) => ({ title: `Step ${n}` }));
  await owner('work.plan', { title: 'Plan', children });
  await owner('work.cancel', { id: 'work-1', reason });
  await owner('work.reopen', { id: 'work-1', reason, withParts: true });
  expect((await owner('work.ready', { limit: 200 })).items).toHaveLength(160);
  const results = () =>
    Promise.all(
      children.map((_, n) => owner('node.get', { id: `work-${n + 2}` }).then(({ result }) => result ?? [])),
    );
  await expect.poll(async () => (await results()).flat()).toEqual([]);
});
