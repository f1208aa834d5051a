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
  const [dearest] = (await owner('cost.list', { by: 'work' })).items;
  expect(dearest).toEqual({ id: 'work-2', title: 'Cart', ...(await owner('usage.get', { work: 'work-2' })) });
  expect((await owner('cost.list', { by: 'host' })).items).toMatchObject([{ tokens: 3000, leastUsd: 3 }]);
  const { items: days } = await owner('cost.list', { days: 4 });
  expect([days.length, days[0].tokens, days[3].tokens]).toEqual([4, undefined, 2000]);
});
