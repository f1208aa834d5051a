import { expect, test } from 'vitest';
import { toFailure } from '#shared/errors.ts';
import { contracts } from '#shared/operations/index.ts';
import { createWork, key, openLoom } from '#test/support/loom.ts';
import { filesHolding, stockedLoom } from '#test/vault/stocked.ts';

const everyContract = [...contracts].map(([name, contract]) => ({ name, ...contract }));

test.each(everyContract)('$name has an example that its contract accepts', ({ input, example }) => {
  expect(input.safeParse(example).error).toBeUndefined();
});

test('every operation admits the callers that it names, and no others', async () => {
  const loom = await openLoom();
  const kinds = { stranger: loom.stranger, local: loom.bearing(key), agent: loom.agent(), owner: loom.owner };
  for (const { name, callers } of everyContract) {
    for (const [kind, caller] of Object.entries(kinds)) {
      // No operation has this field, so an admitted call gets as far as validation and no further.
      const { code } = await caller.fails(name, { unheardOf: true });
      const expected = callers.includes(kind) ? ['invalid'] : ['forbidden', 'unauthenticated'];
      expect(expected, `${name} by ${kind}`).toContain(code);
    }
  }
});

test.each(['approval.decide', 'question.answer', 'review.mark', 'work.resume'])(
  'an agent cannot call %s',
  async (name) => {
    const { agent } = await openLoom();
    expect(await agent().fails(name, contracts.get(name)?.example)).toMatchObject({ code: 'forbidden' });
  },
);

test('a session that is named like the owner is still an agent', async () => {
  const { agent } = await openLoom();
  const node = await agent('Owner')('node.create', { type: 'work', title: 'Mine' });
  expect(node.authorKind).toBe('ai');
});

test.each([
  ['an unknown field', { type: 'work', title: 'T', colour: 'red' }, 'invalid', 'colour'],
  ['an empty title', { type: 'work', title: ' \n ' }, 'invalid', 'title: must not be empty'],
  ['no title', { type: 'work' }, 'invalid', 'title: is required'],
  ['a field of another type', { type: 'work', title: 'T', hosts: ['h'] }, 'invalid', 'hosts'],
  ['a priority out of range', { type: 'work', title: 'T', priority: 5 }, 'invalid', 'priority'],
  ['an ambiguous date', { type: 'work', title: 'T', due: '01/02/2027' }, 'invalid', 'ISO 8601'],
  ['a path that leaves the project', { type: 'work', title: 'T', paths: ['../x'] }, 'invalid', 'relative'],
  [
    'a body over 256 KiB in bytes',
    { type: 'work', title: 'T', body: 'ñ'.repeat(131_073) },
    'too_large',
    'body',
  ],
  [
    'a link to nothing',
    { type: 'work', title: 'T', links: [{ relation: 'uses', to: 'resource-9' }] },
    'not_found',
    'resource-9',
  ],
  ['a list for an object', [], 'invalid', 'object'],
  ['null for an object', null, 'invalid', 'object'],
])('%s is refused by name and changes nothing', async (_case, input, code, cause) => {
  const a = (await openLoom()).agent();
  expect(await a.fails('node.create', input)).toMatchObject({
    code,
    message: expect.stringContaining(cause),
  });
  expect((await a('node.list', { type: 'work' })).items).toEqual([]);
  expect((await a('stats.authorship')).aiUnreviewed).toBe(0);
});

test('a retry with the same key returns the first reply, even after a restart', async () => {
  const loom = await openLoom();
  const a = loom.agent();
  const first = await a('work.start', { title: 'Once' }, 'k1');
  await loom.restart();
  expect(await a('work.start', { title: 'Once' }, 'k1')).toEqual(first);
  expect((await a('node.list', { type: 'work' })).items).toHaveLength(1);
});

test('simultaneous retries write once', async () => {
  const a = (await openLoom()).agent();
  const replies = await Promise.all(
    [1, 2, 3].map(() => a('node.create', { type: 'work', title: 'Once' }, 'k')),
  );
  expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
});

test('a key belongs to one request of one caller', async () => {
  const { agent } = await openLoom();
  await agent('a')('node.create', { type: 'work', title: 'One' }, 'k');
  expect(await agent('a').fails('node.create', { type: 'work', title: 'Two' }, 'k')).toMatchObject({
    code: 'conflict',
  });
  expect(await agent('b')('node.create', { type: 'work', title: 'Two' }, 'k')).toMatchObject({
    title: 'Two',
  });
});

test('events follow commits, carry no text, and a refusal sends none', async () => {
  const { agent, events } = await openLoom();
  events.length = 0;
  const id = await createWork(agent(), { title: 'Private words' });
  await agent().fails('node.update', { id, version: 9, title: 'Stale' });
  expect(events).toEqual([
    { type: 'change', operation: 'node.create', ids: [id], actor: 'a', at: expect.any(String) },
  ]);
});

test('a draining core answers waits at once and sends new calls to its successor', async () => {
  const { agent, dispatcher } = await openLoom();
  const a = agent();
  const { work } = await a('work.start', { title: 'T' });
  const { id } = await a('question.ask', { work: work.id, question: 'Which?', ground: 'direction' });
  const waiting = a('question.wait', { id, timeoutSeconds: 50 });
  await dispatcher.drain();
  expect(await waiting).toMatchObject({ status: 'pending' });
  expect(await a('work.ready').catch(toFailure)).toMatchObject({ code: 'unreachable' });
});

test('a retry of a write that holds a credential gets the first reply too, but never a secret again', async () => {
  const { loom, owner, agent } = await stockedLoom();
  const delegate = () => agent('session.delegate', { name: 'tests' }, 'one');
  const { token } = await delegate();
  expect((await delegate()).token).toBe(token);
  expect((await agent.fails('session.delegate', { name: 'other' }, 'one')).code).toBe('conflict');
  expect(filesHolding(loom.home, token)).toEqual([]);

  await agent('secret.get', { name: 'TOKEN' }, 'two');
  await owner('vault.lock');
  expect((await agent.fails('secret.get', { name: 'TOKEN' }, 'two')).code).toBe('vault_locked');
});
