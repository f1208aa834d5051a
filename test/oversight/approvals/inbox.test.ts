import { expect, test } from 'vitest';
import { day, hour } from '#shared/time.ts';
import { done, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function requested() {
  const loom = await openLoom();
  const cwd = scratchFolder();
  const a = loom.agent('a', cwd);
  const destination = (
    await loom.owner('node.create', { type: 'resource', title: 'Shop', environment: 'production' })
  ).id;
  const work = (await a('work.start', { title: 'Ship' })).work.id;
  const actions = ['make migrate', 'make deploy'].map((command) => ({ command, why: 'Needed' }));
  const request = { work, destination, summary: 'Release', actions };
  return { loom, ...loom, a, cwd, work, request, batch: await a('approval.request', request) };
}

test('a request waits for the owner, in the folder of its caller', async () => {
  const { a, owner, batch, cwd, work, events } = await requested();
  expect(batch).toMatchObject({ status: 'pending', environment: 'production', actions: [{ cwd }, { cwd }] });
  expect(events).toContainEqual({ type: 'waiting', kind: 'approval', id: batch.id, work });
  expect(await a('approval.wait', { id: batch.id, timeoutSeconds: 0.01 })).toMatchObject({
    status: 'pending',
  });
  expect(idsOf(await owner('approval.list', { waiting: true }))).toEqual([batch.id]);
});

test.each([
  ['approve', undefined, 'approved', ['approved', 'approved']],
  ['approve', [1], 'partly_approved', ['rejected', 'approved']],
  ['reject', undefined, 'rejected', ['rejected', 'rejected']],
  ['request_changes', undefined, 'changes_requested', ['rejected', 'rejected']],
])('%s of %j wakes the agent with %s', async (decision, chosen, status, statuses) => {
  const { a, owner, batch, work } = await requested();
  const waiting = a('approval.wait', { id: batch.id, timeoutSeconds: 50 });
  await owner('approval.decide', {
    id: batch.id,
    decision,
    actions: chosen?.map((n) => batch.actions[n].id),
    comment: 'My reasons',
  });
  const answer = await waiting;
  expect(answer).toMatchObject({ status, comment: 'My reasons' });
  expect(answer.actions.map((action) => action.status)).toEqual(statuses);
  expect((await a('context.get', { id: work })).text).toContain('My reasons');
  expect(await owner.fails('approval.decide', { id: batch.id, decision: 'approve' })).toMatchObject({
    code: 'conflict',
  });
});

test('a request outlasts a restart and keeps the claim; its approval lasts an hour', async () => {
  const { loom, a, owner, batch, work, clock } = await requested();
  await loom.restart();
  clock.advance(7 * day);
  await owner('approval.decide', { id: batch.id, decision: 'approve' });
  expect(await owner('node.get', { id: work })).toMatchObject({ status: 'open' });
  clock.advance(hour);
  expect(await a('approval.wait', { id: batch.id })).toMatchObject({ status: 'expired' });
});

test.each([{}, { always: true }])('an approval that was used does not expire: %o', async (reach) => {
  const { a, owner, batch, clock } = await requested();
  await owner('node.update', { id: batch.destination, version: 1, match: ['make'] });
  await owner('approval.decide', { id: batch.id, decision: 'approve', ...reach });
  for (const { command } of batch.actions) await a('guard.check', { command });
  clock.advance(hour);
  expect((await owner('approval.list', {})).items).toMatchObject([{ status: 'approved' }]);
});

test('only the holder asks, about a resource, and only its own actions are decided', async () => {
  const { a, agent, owner, batch, request } = await requested();
  expect(await agent('b').fails('approval.request', request)).toMatchObject({ code: 'no_work' });
  expect(await a.fails('approval.request', { ...request, destination: request.work })).toMatchObject({
    code: 'invalid',
  });
  const other = await a('approval.request', request);
  const decision = { id: batch.id, decision: 'approve', actions: [other.actions[0].id] };
  expect(await owner.fails('approval.decide', decision)).toMatchObject({ code: 'invalid' });
});

test('closing the work takes its requests out of the inbox', async () => {
  const { a, owner, work } = await requested();
  await a('question.ask', { work, question: 'Now?', ground: 'irreversible' });
  expect((await owner('stats.today')).waiting).toMatchObject({ approvals: 1, questions: 1 });
  await a('work.close', { id: work, ...done });
  expect((await owner('stats.today')).waiting).toMatchObject({ approvals: 0, questions: 0 });
});

test('a question needs one of the five grounds, and its answer wakes the agent', async () => {
  const { a, owner, work } = await requested();
  expect(await a.fails('question.ask', { work, question: 'Tabs?', ground: 'curiosity' })).toMatchObject({
    code: 'invalid',
  });
  const { id } = await a('question.ask', { work, question: 'Which bank?', ground: 'owner_knowledge' });
  const waiting = a('question.wait', { id });
  await owner('question.answer', { id, answer: 'The second' });
  expect(await waiting).toMatchObject({ status: 'answered', answer: 'The second' });
});

test('the owner finds a request by its id or its words, whatever their case and accents', async () => {
  const { a, owner, work, batch } = await requested();
  const { id } = await a('question.ask', {
    work,
    question: '¿Cobramos el ENVÍO al 100%?',
    ground: 'direction',
  });
  await a('question.ask', { work, question: 'Another?', ground: 'direction' });
  for (const containing of ['envio', '0%', id.toUpperCase()])
    expect(idsOf(await owner('question.list', { containing, limit: 1 }))).toEqual([id]);
  expect(idsOf(await owner('question.list', { containing: 'c%s' }))).toEqual([]);
  expect(idsOf(await owner('approval.list', { containing: 'lease' }))).toEqual([batch.id]);
  expect((await a.fails('approval.list', { containing: 'lease' })).code).toBe('forbidden');
});
