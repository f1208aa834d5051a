import { expect, test } from 'vitest';
import { day, iso } from '#shared/time.ts';
import { openLoom } from '#test/support/loom.ts';

test('costs add up by day, work, plan and host, and a sum with an unpriced part is not given as whole', async () => {
  const { owner, agent, clock } = await openLoom();
  await owner('work.plan', { title: 'Shop', children: [{ title: 'Cart' }, { title: 'Till' }] });
  await owner('price.set', { model: 'priced', input: 1000, output: 0 });
  const reply = { input: 1000, cacheRead: 0, cacheWrite: 0, output: 0 };
  await agent('a')('work.claim', { id: 'work-2' });
  await agent('a')('usage.record', { replies: [{ ...reply, id: '1', usd: 2, at: iso(clock.now() - day) }] });
  await agent('b')('work.claim', { id: 'work-3' });
  await agent('b')('usage.record', { replies: [{ ...reply, id: '2', model: 'priced' }] });
  await agent('c')('usage.record', { replies: [{ ...reply, id: '3', model: 'new' }] });

  expect(await owner('cost.list', { by: 'plan' })).toEqual({
    items: [
      { id: 'work-1', title: 'Shop', tokens: 2000, usd: 3, estimated: true },
      { id: '', tokens: 1000 },
    ],
    total: { tokens: 3000, leastUsd: 3, estimated: true },
    unpriced: ['new'],
  });
  expect(await owner('usage.get', { work: 'work-1' })).toEqual({ tokens: 2000, usd: 3, estimated: true });
  const [dearest] = (await owner('cost.list', { by: 'work' })).items;
  expect(dearest).toEqual({ id: 'work-2', title: 'Cart', ...(await owner('usage.get', { work: 'work-2' })) });
  expect((await owner('cost.list', { by: 'host' })).items).toMatchObject([{ tokens: 3000, leastUsd: 3 }]);
  const { items: days } = await owner('cost.list', { days: 4 });
  expect([days.length, days[0].tokens, days[3].tokens]).toEqual([4, undefined, 2000]);
});

test('what agents state is in the list as it is on their work, and tokens without money have no price', async () => {
  const { owner, agent, clock } = await openLoom();
  const { work } = await agent('a')('work.start', { title: 'Cart' });
  await agent('a')('usage.report', { tokens: 100, usd: 1, source: 'log' });
  await agent('a')('usage.report', { tokens: 300, usd: 1.5, source: 'log' });
  await agent('a')('usage.report', { usd: 0.5 });
  const reply = { id: '1', input: 50, cacheRead: 0, cacheWrite: 0, output: 0, usd: 1 };
  await agent('a')('usage.record', { replies: [reply] });
  const cost = await owner('usage.get', { work: work.id });
  expect(cost).toEqual({ tokens: 350, usd: 3, estimated: false });
  expect((await owner('cost.list', { by: 'work' })).items).toEqual([{ id: work.id, title: 'Cart', ...cost }]);

  clock.advance(day);
  await agent('b')('usage.report', { tokens: 10 });
  expect(await owner('cost.list', { days: 2 })).toMatchObject({
    items: [cost, { tokens: 10 }],
    total: { tokens: 360, leastUsd: 3 },
    unpriced: [],
  });
});
