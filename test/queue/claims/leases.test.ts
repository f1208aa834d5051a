import { expect, test } from 'vitest';
import { toFailure } from '#shared/errors.ts';
import { day, hour, minute } from '#shared/time.ts';
import { createWork, done, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function held(cwd?: string) {
  const loom = await openLoom();
  const [a, b] = [loom.agent('a', cwd), loom.agent('b', cwd)];
  const { id } = (await a('work.start', { title: 'Held' })).work;
  const status = async () => (await loom.owner('node.get', { id })).status;
  const kinds = async () => (await loom.owner('work.history', { id })).items.map(({ kind }) => kind);
  return { loom, ...loom, a, b, id, status, kinds };
}

test('simultaneous claims with no id each get different work', async () => {
  const { agent, owner } = await openLoom();
  for (let n = 0; n < 5; n++) await createWork(owner);
  const claims = await Promise.all(
    Array.from({ length: 8 }, (_, n) =>
      agent(`s${n}`)('work.claim').then(
        ({ work }) => work.id,
        (e) => toFailure(e).code,
      ),
    ),
  );
  expect(claims.sort()).toEqual([
    ...Array(3).fill('not_ready'),
    'work-1',
    'work-2',
    'work-3',
    'work-4',
    'work-5',
  ]);
});

test('claiming again changes nothing, a refusal names the holder, and a session holds one claim', async () => {
  const { a, b, id, kinds } = await held();
  expect((await a('work.claim', { id })).lease.generation).toBe(1);
  expect((await a('work.claim')).work.id).toBe(id);
  expect(await kinds()).toEqual(['started']);
  expect(await b.fails('work.claim', { id })).toMatchObject({
    code: 'already_claimed',
    message: expect.stringMatching(/^a holds/),
  });
  expect(await a.fails('work.claim', { id: await createWork(a) })).toMatchObject({ code: 'conflict' });
  expect(await a.fails('work.start', { title: 'More' })).toMatchObject({ code: 'conflict' });
});

test('any call by the holder renews, even a read or a refused write', async () => {
  const { a, id, clock, kinds } = await held();
  for (const call of [
    () => a('work.ready'),
    () => a.fails('work.tick', { id, met: [9] }),
    () => a('stats.authorship'),
  ]) {
    clock.advance(20 * minute);
    await call();
  }
  expect(await kinds()).toEqual(['started']);
});

test('an expired claim is regained by the next call if nobody took the work', async () => {
  const { a, id, clock, status, kinds } = await held();
  clock.advance(31 * minute);
  expect(await status()).toBe('pending');
  await a('work.log', { id, text: 'Back', generation: 1 });
  expect(await kinds()).toEqual(['started', 'expired', 'regained', 'action']);
});

test('a holder that lost its claim cannot write', async () => {
  const { a, b, id, clock, kinds } = await held();
  clock.advance(31 * minute);
  expect((await b('work.claim')).lease.generation).toBe(2);
  const writes = {
    'work.log': { id, text: 'Late' },
    'work.tick': { id, met: [1] },
    'work.close': { id, ...done },
    'work.release': { id },
    'work.hold': { id, evidence: 'E', needed: 'N' },
    'work.cancel': { id, reason: 'R' },
    'node.update': { id, version: 1, title: 'Late' },
    'question.ask': { work: id, question: 'Q', ground: 'direction' },
  };
  for (const [operation, input] of Object.entries(writes)) {
    expect(await a.fails(operation, input), operation).toMatchObject({ code: 'lease_lost' });
  }
  expect(await b.fails('work.log', { id, text: 'Old', generation: 1 })).toMatchObject({ code: 'lease_lost' });
  expect(await kinds()).toEqual(['started', 'expired', 'started']);
});

test('work that the owner took back is not regained', async () => {
  const { a, owner, id } = await held();
  await owner('work.release', { id });
  expect(await a.fails('work.log', { id, text: 'Still here' })).toMatchObject({ code: 'lease_lost' });
});

test('sleep, downtime and waiting for the owner do not count', async () => {
  const { loom, a, owner, id, clock, status } = await held();
  clock.sleep(8 * hour);
  expect(await status()).toBe('open');
  await loom.restart(day);
  expect(await status()).toBe('open');

  const question = await a('question.ask', { work: id, question: 'Which?', ground: 'direction' });
  clock.advance(3 * day);
  expect((await owner('stats.today')).working).toMatchObject([{ id, waiting: true, silent: false }]);
  clock.advance(29 * minute);
  await owner('question.answer', { id: question.id, answer: 'That' });
  clock.advance(29 * minute);
  expect(await status()).toBe('open');
  clock.advance(2 * minute);
  expect(await status()).toBe('pending');
});

test('three expiries with nothing logged between them put the work on hold', async () => {
  const { a, id, clock, status } = await held();
  const expire = async () => {
    await a('work.claim', { id });
    clock.advance(31 * minute);
    return status();
  };
  await expire();
  await a('work.log', { id, text: 'Progress' });
  expect([await expire(), await expire(), await expire()]).toEqual(['pending', 'pending', 'blocked']);
});

test('only a session in the same tree takes over, and only after five minutes of silence', async () => {
  const { a, b, agent, id, clock } = await held(scratchFolder());
  expect(await b.fails('work.claim', { id, takeOver: true })).toMatchObject({ code: 'already_claimed' });
  clock.advance(5 * minute);
  expect(await agent('far', scratchFolder()).fails('work.claim', { id, takeOver: true })).toMatchObject({
    code: 'already_claimed',
  });
  expect((await b.fails('work.claim', { id })).hint).toContain('--take-over');
  expect((await b('work.claim', { id, takeOver: true })).lease).toMatchObject({
    session: 'b',
    generation: 2,
  });
  expect(await a.fails('work.log', { id, text: 'Late' })).toMatchObject({ code: 'lease_lost' });
});

test('blocking releases the claim', async () => {
  const { a, id, status } = await held();
  const blocker = await createWork(a, { origin: id });
  await a('link.add', { from: id, relation: 'blocked_by', to: blocker });
  expect(await status()).toBe('blocked');
  expect((await a('work.claim')).work.id).toBe(blocker);
});

test('anyone may leave a note, and the holder is shown it once', async () => {
  const { a, b, id } = await held();
  expect(await b.fails('work.log', { id, text: 'Mine' })).toMatchObject({ code: 'no_work' });
  await b('work.log', { id, kind: 'note', text: 'Stop seeding' });
  expect((await a('work.ready')).notices).toEqual([
    { kind: 'note', work: id, author: 'b', text: 'Stop seeding' },
  ]);
  expect((await a('work.ready')).notices).toBeUndefined();
});

test('a decision needs its why', async () => {
  const { a, id } = await held();
  expect(await a.fails('work.log', { id, kind: 'decision', text: 'SQLite' })).toMatchObject({
    code: 'invalid',
  });
  expect(await a('work.log', { id, kind: 'decision', text: 'SQLite', why: 'One file' })).toMatchObject({
    why: 'One file',
  });
});
