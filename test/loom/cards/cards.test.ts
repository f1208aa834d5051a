import { expect, test } from 'vitest';
import { createRule, createWork, done, idsOf, openLoom } from '#test/support/loom.ts';

test.each([
  { type: 'work', priority: 0, labels: ['api'], criteria: ['Works'], paths: ['src/**'], profile: 'backend' },
  {
    type: 'resource',
    access: 'ssh db',
    environment: 'production',
    hosts: ['db.example'],
    secrets: ['DB'],
    exclusive: true,
  },
  {
    type: 'procedure',
    when: 'Weekly',
    steps: ['Build', 'Ship'],
    verification: 'It answers',
    onFailure: 'Roll back',
  },
  { type: 'person', role: 'Operator', contact: 'ops@example.invalid' },
  { type: 'rule', why: 'It broke once', verification: 'Look', check: 'make lint', always: true },
])('a card of type $type comes back flat, as it was given', async (card) => {
  const { owner: a } = await openLoom();
  const { id } = await a('node.create', { ...card, title: 'Title', body: 'Body' });
  expect(id).toMatch(new RegExp(`^${card.type}-\\d+$`));
  const status = card.type === 'work' ? 'pending' : 'active';
  expect(await a('node.get', { id })).toMatchObject({
    ...card,
    title: 'Title',
    body: 'Body',
    status,
    version: 1,
  });
});

test('a title is one line, a date is UTC, and an id is read in any case', async () => {
  const a = (await openLoom()).agent();
  await createWork(a, { title: ' Two\r\nlines ', due: '2027-03-01T09:00:00+02:00', notBefore: '2027-02-01' });
  expect(await a('node.get', { id: 'WORK-1' })).toMatchObject({
    title: 'Two lines',
    due: '2027-03-01T07:00:00.000Z',
    notBefore: '2027-02-01T00:00:00.000Z',
  });
});

test('a rule cannot be without its verification', async () => {
  const { owner } = await openLoom();
  expect(await owner.fails('node.create', { type: 'rule', title: 'Be nice' })).toMatchObject({
    code: 'invalid',
  });
  const id = await createRule(owner);
  expect(await owner.fails('node.update', { id, version: 1, verification: ' ' })).toMatchObject({
    code: 'invalid',
  });
});

test('an edit from a stale version is a conflict, and one that changes nothing is no revision', async () => {
  const a = (await openLoom()).agent();
  const id = await createWork(a, { due: '2027-01-01' });
  const edited = await a('node.update', { id, version: 1, title: 'New', due: null });
  expect(edited).toMatchObject({ version: 2, title: 'New' });
  expect(edited.due).toBeUndefined();
  expect(await a.fails('node.update', { id, version: 1, title: 'Stale' })).toMatchObject({
    code: 'conflict',
  });
  expect(await a('node.update', { id, version: 2, title: 'New' })).toMatchObject({
    version: 2,
    title: 'New',
  });
});

test('an earlier revision comes back as a new one', async () => {
  const { agent, owner } = await openLoom();
  const id = await createWork(owner, { body: 'Right' });
  await agent()('node.update', { id, version: 1, body: 'Wrong', priority: 4 });
  expect(await owner('node.restore', { id, version: 2, revision: 1 })).toMatchObject({
    version: 3,
    body: 'Right',
    priority: 2,
  });
  expect(await owner('node.revision', { id, revision: 2 })).toMatchObject({ body: 'Wrong', author: 'a' });
  const page = await owner('node.revisions', { id, limit: 2 });
  expect(page.items.map(({ version, changed }) => [version, changed])).toEqual([
    [3, ['body', 'priority']],
    [2, ['body', 'priority']],
  ]);
  expect((await owner('node.revisions', { id, cursor: page.next })).items).toMatchObject([{ version: 1 }]);
});

test('restoring the brief of closed work keeps its result', async () => {
  const { owner } = await openLoom();
  const id = await createWork(owner);
  await owner('work.close', { id, ...done });
  expect(await owner('node.restore', { id, version: 2, revision: 1 })).toMatchObject({
    status: 'closed',
    ...done,
  });
});

test('a retired card stays readable, keeps its id, and can come back', async () => {
  const { owner } = await openLoom();
  const id = await createRule(owner);
  expect(await owner('node.retire', { id })).toMatchObject({ status: 'retired' });
  expect(await createRule(owner)).not.toBe(id);
  expect(idsOf(await owner('node.list', { status: 'retired' }))).toEqual([id]);
  expect(await owner('node.restore', { id, version: 1 })).toMatchObject({ status: 'active' });
});

test('a list that is cut says so, holds no bodies, and pages to its end', async () => {
  const a = (await openLoom()).agent();
  const ids: string[] = [];
  for (let n = 0; n < 21; n++) ids.push(await createWork(a, { body: 'Long' }));
  const first = await a('node.list', { type: 'work' });
  const second = await a('node.list', { type: 'work', cursor: first.next });
  expect([...idsOf(first), ...idsOf(second)]).toEqual(ids);
  expect(second.next).toBeUndefined();
  expect(first.items[0]).not.toHaveProperty('body');
  expect(await a.fails('node.list', { cursor: "1' or 1" })).toMatchObject({ code: 'invalid' });
});

test('creating a near copy succeeds and names the original with its author', async () => {
  const { agent } = await openLoom();
  const original = await createRule(agent('first'), { title: 'Never run migrations on a Friday' });
  await createRule(agent('first'), { title: 'Never run tests against production' });
  const copy = await agent('second')('node.create', {
    type: 'rule',
    title: 'never run migrations on fridays!',
    verification: 'Look',
  });
  expect(copy.similar).toMatchObject([{ id: original, author: 'first' }]);
});
