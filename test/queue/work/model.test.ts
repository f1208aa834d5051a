import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toFailure } from '#shared/errors.ts';
import { hour, iso } from '#shared/time.ts';
import { createWork, done, idsOf, openLoom } from '#test/support/loom.ts';

const ids = ['work-1', 'work-2', 'work-3', 'work-4', 'work-5', 'work-6'];
const step = fc.record({
  verb: fc.constantFrom(
    'block',
    'block',
    'contain',
    'contain',
    'unlink',
    'claim',
    'claim',
    'close',
    'submit',
    'submit',
    'accept',
    'reject',
    'release',
    'hold',
    'resume',
    'cancel',
    'reopen',
    'postpone',
    'wait',
  ),
  id: fc.constantFrom(...ids),
  other: fc.constantFrom(...ids),
  session: fc.constantFrom('a', 'b', 'c'),
});

async function act({ owner, agent, clock }, { verb, id, other, session }) {
  const node = await owner('node.get', { id });
  const moves = {
    block: () => owner('link.add', { from: id, relation: 'blocked_by', to: other }),
    contain: () => owner('link.add', { from: id, relation: 'contains', to: other }),
    unlink: async () => node.links[0] && owner('link.remove', node.links[0]),
    claim: () => agent(session)('work.claim', { id }),
    close: () => agent(node.lease?.session ?? session)('work.close', { id, ...done }),
    async submit() {
      await owner('policy.set', { requireIndependentAcceptance: true });
      await agent(node.lease?.session ?? session)('work.claim', { id }).catch(toFailure);
      await moves.close().finally(() => owner('policy.set', { requireIndependentAcceptance: false }));
    },
    accept: () => agent(session)('work.accept', { id, evidence: 'E' }),
    reject: () => owner('work.reject', { id, evidence: 'E' }),
    release: () => agent(session)('work.release', { id }),
    hold: () => owner('work.hold', { id, evidence: 'E', needed: 'N' }),
    resume: () => owner('work.resume', { id }),
    cancel: () => owner('work.cancel', { id, reason: 'R' }),
    reopen: () => owner('work.reopen', { id, reason: 'R' }),
    postpone: () =>
      owner('node.update', { id, version: node.version, notBefore: iso(clock.now() + 1.5 * hour) }),
    wait: async () => clock.advance(hour),
  };
  const { code } = await moves[verb]().then(() => ({}), toFailure);
  expect(code).not.toBe('internal');
}

/** Works out from cards and links alone what the stored state must be. */
async function expectConsistent({ owner, clock }) {
  const nodes = await Promise.all(ids.map((id) => owner('node.get', { id })));
  const byId = (id) => nodes.find((node) => node.id === id);
  const targets = (node, relation) =>
    node.links
      .filter((link) => link.from === node.id && link.relation === relation)
      .map(({ to }) => byId(to));
  const parent = (node) =>
    byId(node.links.find((link) => link.to === node.id && link.relation === 'contains')?.from);
  const isLeft = (node) => node.status !== 'closed';
  const isBlocked = (node) =>
    isLeft(node) &&
    node.status !== 'review' &&
    (node.hold !== undefined || targets(node, 'blocked_by').some(isLeft));
  const mayStart = (node) =>
    !node ||
    (!isBlocked(node) &&
      !(isLeft(node) && Date.parse(node.notBefore) > clock.now()) &&
      mayStart(parent(node)));
  const ready = nodes.filter(
    (node) => node.status === 'pending' && mayStart(node) && !targets(node, 'contains').some(isLeft),
  );

  expect(idsOf(await owner('work.ready'))).toEqual(ready.map(({ id }) => id));
  for (const node of nodes) {
    expect(node.status === 'blocked').toBe(isBlocked(node));
    expect(node.status === 'open').toBe(node.lease !== undefined);
    expect(node.whyNot.length === 0).toBe(ready.includes(node));
    expect(!isLeft(node) && targets(node, 'contains').some(isLeft)).toBe(false);
  }
  const holders = nodes.flatMap(({ lease }) => lease?.session ?? []);
  expect(new Set(holders).size).toBe(holders.length);
  const counts = (await owner('stats.today')).work;
  for (const status of Object.keys(counts))
    expect(counts[status]).toBe(nodes.filter((node) => node.status === status).length);
}

/** With the holds lifted and the dates passed, taking what is ready finishes everything. */
async function expectFinishable({ owner, clock }) {
  clock.advance(2 * hour);
  for (const id of ids) await owner('work.resume', { id }).catch(toFailure);
  for (const id of ids) await owner('work.reject', { id, evidence: 'E' }).catch(toFailure);
  for (let next; (next = idsOf(await owner('work.ready'))[0]);)
    await owner('work.close', { id: next, ...done });
  expect(idsOf(await owner('work.list'))).toEqual([]);
}

test('whatever is done to the queue, it says the truth and no work waits for ever', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30, size: 'max' }), async (steps) => {
      const loom = await openLoom();
      for (const _ of ids) await createWork(loom.owner);
      for (const each of steps) {
        await act(loom, each);
        await expectConsistent(loom);
      }
      await expectFinishable(loom);
    }),
    { numRuns: 30 },
  );
});
