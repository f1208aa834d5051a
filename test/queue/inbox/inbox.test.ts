import { expect, test } from 'vitest';
import { createRule, createWork, done, key, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function working() {
  const loom = await openLoom();
  const { owner } = loom;
  const path = scratchFolder();
  const { resource } = await owner('project.add', { path });
  const a = loom.agent('a', path);
  const plan = await a('work.plan', { title: 'Plan', children: [{ title: 'Part' }] });
  const id = plan.children[0].id;
  await a('work.claim', { id });
  const ask = async () => (await a('question.ask', { work: id, question: 'Which?', ground: 'direction' })).id;
  const request = async () => {
    const actions = [{ command: 'deploy', why: 'Ships' }];
    return (await a('approval.request', { work: id, destination: resource, summary: 'Ship', actions })).id;
  };
  return { ...loom, a, id, plan: plan.work.id, ask, request };
}

const said = 'Mind the tax';
type Speak = (loom: Awaited<ReturnType<typeof working>>) => Promise<unknown>;
const ways: Record<string, Speak> = {
  note: ({ owner, id }) => owner('work.log', { id, kind: 'note', text: said }),
  decision: ({ owner, id }) => owner('work.log', { id, kind: 'decision', text: 'No', why: said }),
  'note on the plan': ({ owner, plan }) => owner('work.log', { id: plan, kind: 'note', text: said }),
  answer: async ({ owner, ask }) => owner('question.answer', { id: await ask(), answer: said }),
  'refused request': async ({ owner, request }) =>
    owner('approval.decide', { id: await request(), decision: 'reject', comment: said }),
  hold: ({ owner, id }) => owner('work.hold', { id, evidence: said, needed: 'Wait' }),
  'hold on the plan': ({ owner, plan }) => owner('work.hold', { id: plan, evidence: 'Seen', needed: said }),
  'lifted hold': async ({ owner, a, id }) => {
    await a('work.hold', { id, evidence: 'Seen', needed: 'A word' });
    await owner('work.resume', { id, answer: said });
  },
  'taking back': ({ owner, id }) => owner('work.release', { id, reason: said }),
  cancelling: ({ owner, id }) => owner('work.cancel', { id, reason: said }),
  'cancelling the plan': ({ owner, plan }) => owner('work.cancel', { id: plan, reason: said }),
  'rejected work': async ({ owner, a, id }) => {
    await owner('policy.set', { requireIndependentAcceptance: true });
    await a('work.close', { id, ...done });
    await owner('work.reject', { id, evidence: said });
  },
  'proposal, after the claim': async ({ owner, a, id }) => {
    const { proposal } = await a('node.retire', { id: await createRule(owner) });
    await a('work.release', { id });
    await owner('proposal.reject', { id: proposal.id, comment: said });
  },
};

test.for(Object.keys(ways))('%s reaches the agent once, whatever its next call', async (way) => {
  const nextCalls = [
    ({ a }) => a('work.ready'),
    ({ a }) => a('guard.check', { path: 'a.ts' }),
    ({ a }) => a.fails('work.log', { nonsense: true }),
    ({ a, id }) => a.fails('work.close', { id, ...done }),
  ];
  for (const next of nextCalls) {
    const loom = await working();
    await ways[way](loom);
    expect(JSON.stringify(await loom.agent('b')('work.ready'))).not.toContain(said);
    expect(JSON.stringify(await next(loom)).split(said), String(next)).toHaveLength(2);
    expect((await loom.a('work.ready')).notices).toBeUndefined();
  }
});

test('a close is refused once, even when the hook has just passed it', async () => {
  const loom = await working();
  const { a, id } = loom;
  for (let n = 0; n < 8; n++) await loom.owner('work.log', { id, kind: 'note', text: `Note ${n}` });
  await a('guard.check', { command: `telar work close ${id} Done Look` });
  const refusal = await a.fails('work.close', { id, ...done });
  expect(refusal).toMatchObject({ code: 'conflict', message: expect.stringMatching(/Note 0[^]*Note 7/) });
  expect((await a('work.close', { id, ...done })).work.status).toBe('closed');
});

test('a wait that was given up takes nothing, and one that returns the answer does not repeat it', async () => {
  const loom = await working();
  const { a, owner, dispatcher } = loom;
  const id = await loom.ask();
  const leaving = new AbortController();
  const credential = { via: 'http', bearer: key, session: 'a' } as const;
  const dead = dispatcher.dispatch({
    operation: 'question.wait',
    input: { id },
    credential,
    signal: () => leaving.signal,
  });
  await ways.note(loom);
  leaving.abort();
  await dead;
  await owner('question.answer', { id, answer: 'The first' });
  expect(await a('question.wait', { id })).toMatchObject({ answer: 'The first', notices: [{ text: said }] });
  expect((await a('work.ready')).notices).toBeUndefined();
});

test('what is said on work that has become confidential stays from a session without clearance', async () => {
  const loom = await working();
  await loom.owner('node.update', { id: loom.id, version: 1, confidential: true });
  await ways.note(loom);
  const replies = [await loom.a.fails('work.log', {}), await loom.a('work.ready')];
  expect(JSON.stringify(replies)).not.toContain(said);
});

test('search finds answers and reasons, and shows the line that matched', async () => {
  const { owner, a, id, ask, request } = await working();
  await owner('question.answer', { id: await ask(), answer: 'Well.\nUse the Señorío warehouse.' });
  await owner('approval.decide', { id: await request(), decision: 'reject', comment: 'Never on Fridays' });
  await a('work.log', { id, text: 'Measured the latency' });
  await createWork(owner, { title: 'Other', body: 'First.\n\nThe ovens are cold.' });
  const matches = async (query) => (await owner('node.search', { query })).items.map(({ match }) => match);
  expect(await matches('senorio part')).toEqual(['Use the Señorío warehouse.']);
  expect(await matches('friday')).toEqual(['Never on Fridays']);
  expect(await matches('latency')).toEqual(['Measured the latency']);
  expect(await matches('ovens')).toEqual(['The ovens are cold.']);
  expect(await matches('other')).toEqual([undefined]);
});

test('a word that is taken out of an answer leaves the index', async () => {
  const { owner, store, ask } = await working();
  await owner('question.answer', { id: await ask(), answer: 'Use zanzibarite' });
  store.connection.exec(`update questions set answer = 'Use that'`);
  expect((await owner('node.search', { query: 'zanzibarite' })).items).toEqual([]);
  const blocks = store.connection.prepare('select block from answer_search_data').pluck().all();
  expect(Buffer.concat(blocks).includes('zanzibarite')).toBe(false);
});

test("the holder hears that the owner changed its work's card", async () => {
  const { owner, a, id } = await working();
  await owner('node.update', { id, version: 1, body: said });
  expect((await a('work.ready')).notices).toMatchObject([
    { text: expect.stringContaining('changed its card') },
  ]);
});
