import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contracts } from '#shared/operations/index.ts';
import { createWork, done, idsOf, key, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const marker = 'zanzibar';
const contract = { profiles: { finance: { clearance: true }, web: {} } };

async function loomWithClearance() {
  const loom = await openLoom();
  const path = scratchFolder({ 'telar.json': JSON.stringify(contract) });
  const { resource } = await loom.owner('project.add', { path });
  const secret = async (type, card = {}) =>
    (
      await loom.owner('node.create', {
        type,
        title: `Pay ${marker}`,
        body: marker,
        confidential: true,
        ...card,
      })
    ).id;
  return Object.assign(loom, { path, resource, secret, session: (name) => loom.agent(name, path) });
}

/** Confidential nodes of every type, tied to public work in every way, with all that a cleared session can leave. */
async function entangle({ owner, session, secret, resource }) {
  const rule = await secret('rule', { verification: marker, always: true, check: `echo ${marker}` });
  const server = await secret('resource', { environment: 'production', hosts: ['pay.test'], access: marker });
  const procedure = await secret('procedure', { steps: [marker] });
  const person = await secret('person', { contact: marker });
  const parent = await secret('work');
  const blocker = await secret('work');
  const held = await secret('work', { paths: [`${marker}/**`, 'src/**'] });
  const open = await createWork(owner, {
    title: 'Pay the bills',
    links: [{ relation: 'uses', to: resource }],
  });
  const waiting = await createWork(owner, { title: 'Pay', paths: ['src/**'] });
  for (const [from, relation, to] of [
    [open, 'governed_by', rule],
    [open, 'uses', server],
    [open, 'follows', procedure],
    [open, 'blocked_by', blocker],
    [parent, 'contains', open],
    [person, 'operates', resource],
    [waiting, 'blocked_by', held],
  ]) {
    await owner('link.add', { from, relation, to });
  }
  const clerk = session('clerk');
  await clerk('work.claim', { id: blocker, profile: 'finance' });
  const { checks } = await clerk('check.list');
  await clerk('check.record', {
    id: blocker,
    results: checks.map(({ rule: id, command }) => ({ rule: id, command, exitCode: 0, output: marker })),
  });
  await clerk('work.close', { id: blocker, result: marker, verification: marker, learned: marker });
  await createWork(clerk, { title: `Found ${marker}` });
  await clerk('work.claim', { id: held });
  await clerk('work.log', { id: held, text: marker });
  await clerk('gc.propose', { fix: 'cancel', nodes: [waiting], why: marker });
  await clerk('question.ask', { work: held, question: marker, ground: 'direction' });
  await clerk('approval.request', {
    work: held,
    destination: server,
    summary: marker,
    actions: [{ command: `ssh pay.test ${marker}`, why: marker }],
  });
  await owner('approval.decide', { id: 'approval-1', decision: 'approve', always: true });
  await owner('work.hold', { id: await secret('work'), evidence: marker, needed: marker });
  return { open, waiting, held, rule, server };
}

test('no operation shows confidential text to a session without clearance', async () => {
  const loom = await loomWithClearance();
  const { open, waiting } = await entangle(loom);
  const ids = idsOf(await loom.owner('node.list', { limit: 500 }));
  const forAgents = [...contracts].filter(
    ([name, { callers }]) => callers.includes('agent') && !/^(core|owner)\./.test(name),
  );
  const heard: unknown[] = [];
  loom.dispatcher.subscribe({ kind: 'agent', name: 'outsider' }, (event) => heard.push(event));

  /** The operation's own example, aimed at what is in this loom. */
  const aimed = (value, pick) => {
    if (typeof value === 'string') {
      const kind = /^([a-z]+)-\d+$/.exec(value)?.[1];
      return kind === undefined ? value : (pick(ids.filter((id) => id.startsWith(kind))) ?? `${kind}-1`);
    }
    if (Array.isArray(value)) return value.map((each) => aimed(each, pick));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([field, each]) => [field, aimed(each, pick)]));
  };
  const ask = async (operation, input) => {
    const outcome = await loom.dispatcher.dispatch({
      operation,
      input,
      cwd: loom.path,
      credential: { via: 'http', bearer: key, session: 'outsider' },
      signal: () => AbortSignal.abort(),
    });
    expect(`${operation} ${JSON.stringify(outcome)}`.toLowerCase()).not.toContain(marker);
    return outcome;
  };

  expect((await ask('work.claim', { id: open })).ok).toBe(true);
  for (const command of ['ssh pay.test ls', 'touch src/a.ts', 'touch docs/a.md'])
    await ask('guard.check', { command });
  for (const query of [marker, 'pay', ...ids]) await ask('node.search', { query });
  for (const id of ids) await ask('node.get', { id });
  await ask('node.create', { type: 'work', title: 'Pay zanziba' });
  expect((await ask('gc.propose', { fix: 'cancel', nodes: [waiting], why: 'Paid' })).ok).toBe(true);
  await fc.assert(
    fc.asyncProperty(
      fc.shuffledSubarray(forAgents, { minLength: forAgents.length }),
      fc.gen(),
      async (order, generate) => {
        const pick = (among) => among[generate(fc.nat) % among.length];
        for (const [operation, { example }] of order) {
          await ask(operation, {});
          await ask(operation, aimed(example, pick));
        }
      },
    ),
    { numRuns: 8, endOnFailure: true },
  );

  const hidden = (await loom.owner('node.list', { limit: 500 })).items.filter((node) => node.confidential);
  expect(heard.length).toBeGreaterThan(0);
  await loom.owner('node.update', { id: hidden[0].id, version: hidden[0].version, body: 'Changed' });
  expect(
    heard.flatMap((event) => event.ids ?? []).filter((id) => idsOf({ items: hidden }).includes(id)),
  ).toEqual([]);
});

test('a confidential card answers as one that does not exist, and a refusal that it causes stays a refusal', async () => {
  const loom = await loomWithClearance();
  const { open, waiting, held } = await entangle(loom);
  const outsider = loom.session('outsider');
  const missing = await outsider.fails('node.get', { id: 'work-999' });
  expect(await outsider.fails('node.get', { id: held })).toEqual({
    ...missing,
    message: `There is no ${held}.`,
  });
  expect(idsOf(await outsider('work.list', { limit: 2 }))).toEqual([open, waiting]);
  expect(await outsider('node.get', { id: waiting })).toMatchObject({ links: [], status: 'blocked' });
  expect(await outsider.fails('work.claim', { id: waiting })).toMatchObject({
    code: 'not_ready',
    message: expect.stringContaining('confidential'),
  });

  await outsider('work.claim', { id: open });
  expect((await outsider('guard.check', { path: 'docs/a.md' })).allow).toBe(true);
  expect((await outsider('guard.check', { path: 'src/a.ts' })).reasons).toMatchObject([
    { code: 'path_taken' },
  ]);
  expect((await outsider('guard.check', { command: 'ssh pay.test ls' })).allow).toBe(false);
  await outsider('work.close', { id: open, ...done });
});

test('what a session writes after reading a confidential card is confidential, and not before', async () => {
  const { owner, session, secret } = await loomWithClearance();
  const ledger = await secret('resource');
  const clerk = session('clerk');
  const { work } = await clerk('work.start', { title: 'Sum the month', profile: 'finance' });
  const before = await createWork(clerk);
  const others = (await session('other')('work.start', { title: 'Restyle' })).work.id;

  expect((await clerk('node.get', { id: ledger })).body).toBe(marker);
  const after = await clerk('node.create', { type: 'work', title: 'Chase the debt' });
  await clerk('work.log', { id: work.id, text: 'It comes to 12' });
  expect(after.confidential).toBe(true);
  expect(idsOf(await session('other')('work.list'))).toEqual([before, others]);
  expect((await clerk.fails('work.log', { id: others, kind: 'note', text: 'It comes to 12' })).code).toBe(
    'forbidden',
  );

  await owner('node.update', { id: work.id, version: 1, confidential: false });
  expect(idsOf(await session('other')('work.list'))).toContain(work.id);
});

test('what a delegate reads reaches its parent, which can then delegate only to those with clearance', async () => {
  const loom = await loomWithClearance();
  const ledger = await loom.secret('resource');
  const clerk = loom.session('clerk');
  await clerk('work.start', { title: 'Sum the month', profile: 'finance' });
  const { token } = await clerk('session.delegate', { name: 'reader' });
  await loom.bearing(token, loom.path)('node.search', { query: marker });

  expect((await clerk('node.create', { type: 'work', title: 'Chase it' })).confidential).toBe(true);
  expect((await clerk.fails('session.delegate', { name: 'page', profile: 'web' })).code).toBe('forbidden');
  const second = loom.bearing((await clerk('session.delegate', { name: 'second' })).token, loom.path);
  expect((await second('node.create', { type: 'work', title: 'More' })).confidential).toBe(true);
  expect((await second('node.get', { id: ledger })).title).toContain(marker);
});

test("after reading, fetches outside the work's hosts need approval", async () => {
  const { owner, session, secret } = await loomWithClearance();
  const bank = (await owner('node.create', { type: 'resource', title: 'Bank', hosts: ['bank.test'] })).id;
  const ledger = await secret('resource');
  const clerk = session('clerk');
  const { work } = await clerk('work.start', {
    title: 'Sum',
    profile: 'finance',
    links: [{ relation: 'uses', to: bank }],
  });
  const refusals = async (question) => (await clerk('guard.check', question)).reasons.map(({ code }) => code);
  expect(await refusals({ url: 'https://elsewhere.test/' })).toEqual([]);

  await clerk('node.get', { id: ledger });
  for (const command of [
    'curl -s https://bank.test/a?b=1',
    'ssh me@bank.test ls',
    'scp a.txt bank.test:',
    'npm test',
    'git commit -m "See https://elsewhere.test"',
  ]) {
    expect([command, await refusals({ command })]).toEqual([command, []]);
  }
  for (const command of [
    'curl elsewhere.test/bank.test',
    'curl https://bank.test@elsewhere.test',
    'curl https://bank.test.elsewhere.test',
    'curl "$URL"',
    'dig x.elsewhere.test',
    'gh gist create a.txt',
    'git push https://elsewhere.test/a.git',
  ]) {
    expect([command, await refusals({ command })]).toEqual([command, ['approval_required']]);
  }
  expect(await refusals({ tool: 'mcp__chat__post', args: { text: 'Hello' } })).toEqual(['approval_required']);

  const url = 'https://elsewhere.test/';
  const { id } = await clerk('approval.request', {
    work: work.id,
    destination: bank,
    summary: 'Rates',
    actions: [{ command: `curl ${url}`, why: 'Rates' }],
  });
  expect(await refusals({ url })).toEqual(['approval_required']);
  await owner('approval.decide', { id, decision: 'approve' });
  expect(await refusals({ url })).toEqual([]);
});

test('work that becomes confidential is taken from a holder without clearance', async () => {
  const { owner, session } = await loomWithClearance();
  const { work } = await session('a')('work.start', { title: 'Payroll' });
  await owner('node.update', { id: work.id, version: work.version, confidential: true });
  expect((await session('a').fails('work.log', { id: work.id, text: 'Hello' })).code).toBe('not_found');
  expect((await owner('node.get', { id: work.id })).status).toBe('pending');
});
