import { expect, test } from 'vitest';
import { day, iso } from '#shared/time.ts';
import { createWork, done, idsOf, openLoom } from '#test/support/loom.ts';

test('ready work comes by priority, then age, across pages', async () => {
  const a = (await openLoom()).agent();
  for (const priority of [2, 0, 2, 4, 0]) await createWork(a, { priority });
  const first = await a('work.ready', { limit: 3 });
  const second = await a('work.ready', { cursor: first.next });
  expect([...idsOf(first), ...idsOf(second)]).toEqual(['work-2', 'work-5', 'work-1', 'work-3', 'work-4']);
});

test('the child of a postponed or held parent is not ready, and the reason names the parent', async () => {
  const { agent, owner, clock } = await openLoom();
  const a = agent();
  const { work, children } = await a('work.plan', {
    title: 'Epic',
    notBefore: iso(clock.now() + 30 * day),
    children: [{ title: 'Part' }],
  });
  const grandchild = await createWork(a);
  await a('link.add', { from: children[0].id, relation: 'contains', to: grandchild });
  const reasons = async () => (await a('node.get', { id: grandchild })).whyNot;

  expect(idsOf(await a('work.ready'))).toEqual([]);
  expect(await reasons()).toMatchObject([{ code: 'ancestor_not_before', node: work.id }]);
  expect(await a.fails('work.claim', { id: grandchild })).toMatchObject({
    code: 'not_ready',
    message: expect.stringContaining(work.id),
  });

  clock.advance(31 * day);
  expect(idsOf(await a('work.ready'))).toEqual([grandchild]);

  await a('work.hold', { id: work.id, evidence: 'No budget', needed: 'Find some' });
  expect(idsOf(await a('work.ready'))).toEqual([]);
  expect(await reasons()).toMatchObject([{ code: 'ancestor_blocked', node: work.id }]);

  await owner('work.resume', { id: work.id });
  expect(idsOf(await a('work.ready'))).toEqual([grandchild]);
});

test('only the last blocker frees the dependant', async () => {
  const { owner } = await openLoom();
  const blockers = [await createWork(owner), await createWork(owner)];
  const id = await createWork(owner, { links: blockers.map((to) => ({ relation: 'blocked_by', to })) });
  expect((await owner('work.close', { id: blockers[0], ...done })).unblocked).toEqual([]);
  expect(await owner('node.get', { id })).toMatchObject({ status: 'blocked' });
  expect((await owner('work.close', { id: blockers[1], ...done })).unblocked).toEqual([id]);

  await owner('work.reopen', { id: blockers[1], reason: 'Not quite' });
  expect(await owner('node.get', { id })).toMatchObject({ status: 'blocked' });
  await owner('link.remove', { from: id, relation: 'blocked_by', to: blockers[1] });
  expect(await owner('node.get', { id })).toMatchObject({ status: 'pending', ready: true });
});

test('nothing automatic lifts a hold, and an agent cannot cancel its way round one', async () => {
  const { owner, agent, events } = await openLoom();
  const blocker = await createWork(owner);
  const id = await createWork(owner, { links: [{ relation: 'blocked_by', to: blocker }] });
  await agent()('work.hold', { id, evidence: '402', needed: 'Pay' });
  expect(events).toContainEqual({ type: 'waiting', kind: 'hold', id, work: id });
  expect((await owner('work.close', { id: blocker, ...done })).unblocked).toEqual([]);
  expect(await agent().fails('work.cancel', { id, reason: 'Bored' })).toMatchObject({ code: 'forbidden' });
  expect(await owner('stats.today')).toMatchObject({
    waiting: { holds: 1 },
    held: [{ id, needed: 'Pay' }],
    work: { blocked: 1, closed: 1 },
  });
});

test('cancelling closes the family and puts dependants on hold', async () => {
  const a = (await openLoom()).agent();
  const { work, children } = await a('work.plan', {
    title: 'Epic',
    children: [{ title: 'One' }, { title: 'Two', after: [1] }],
  });
  const dependant = await createWork(a, { links: [{ relation: 'blocked_by', to: children[1].id }] });
  expect(await a('work.cancel', { id: work.id, reason: 'Dropped' })).toMatchObject({
    work: { status: 'closed', cancelled: true, result: 'Dropped' },
    held: [dependant],
  });
  expect((await a('work.list')).items).toMatchObject([
    { id: dependant, status: 'blocked', waitsFor: 'hold' },
  ]);
});

test('a plan runs child by child, and its parent comes last', async () => {
  const a = (await openLoom()).agent();
  await a('work.plan', { title: 'Epic', children: [{ title: 'Second', after: [2] }, { title: 'First' }] });
  const order: string[] = [];
  for (let n = 0; n < 3; n++) {
    const { work } = await a('work.claim');
    order.push(work.title);
    await a('work.close', { id: work.id, ...done });
  }
  expect(order).toEqual(['First', 'Second', 'Epic']);
  expect(await a.fails('work.claim')).toMatchObject({ code: 'not_ready' });
});

test('a plan with a loop leaves nothing behind', async () => {
  const a = (await openLoom()).agent();
  const children = [
    { title: 'One', after: [2] },
    { title: 'Two', after: [1] },
  ];
  expect(await a.fails('work.plan', { title: 'Epic', children })).toMatchObject({ code: 'cycle' });
  expect(idsOf(await a('node.list', { type: 'work' }))).toEqual([]);
});

test('work for a profile is offered only to it', async () => {
  const a = (await openLoom()).agent();
  const special = await createWork(a, { profile: 'dba' });
  const ordinary = await createWork(a);
  expect(idsOf(await a('work.ready'))).toEqual([ordinary]);
  expect(idsOf(await a('work.ready', { profile: 'dba' }))).toEqual([special, ordinary]);
  expect(await a.fails('work.claim', { id: special })).toMatchObject({ code: 'not_ready' });
});

test('closing needs every criterion ticked and every child closed', async () => {
  const a = (await openLoom()).agent();
  const { id } = (await a('work.start', { title: 'T', criteria: ['Builds', 'Documented'] })).work;
  await a('work.tick', { id, met: [1] });
  expect(await a.fails('work.close', { id, ...done })).toMatchObject({
    message: expect.stringContaining('2. Documented'),
  });
  expect(await a.fails('work.close', { id, ...done, met: [3] })).toMatchObject({ code: 'invalid' });

  const child = await createWork(a);
  await a('link.add', { from: id, relation: 'contains', to: child });
  expect(await a.fails('work.close', { id, ...done, met: [2] })).toMatchObject({ code: 'not_ready' });
  await a('work.cancel', { id: child, reason: 'Not needed' });
  expect((await a('work.close', { id, ...done, met: [2] })).work).toMatchObject({
    status: 'closed',
    met: [1, 2],
    ...done,
  });
});

test('a fork is a pending copy that names its origin', async () => {
  const { owner } = await openLoom();
  const { id: resource } = await owner('node.create', { type: 'resource', title: 'Shop' });
  const origin = await createWork(owner, { body: 'Brief', links: [{ relation: 'uses', to: resource }] });
  await owner('work.close', { id: origin, ...done });
  const fork = await owner('node.get', { id: (await owner('work.fork', { id: origin })).work.id });
  expect(fork).toMatchObject({
    origin,
    body: 'Brief',
    ready: true,
    links: [{ relation: 'uses', to: resource }],
  });
  expect(fork.result).toBeUndefined();
});
