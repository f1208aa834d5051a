import { expect, test } from 'vitest';
import { day } from '#shared/time.ts';
import { createRule, createWork, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const resource = async (caller, card = {}) =>
  (await caller('node.create', { type: 'resource', title: 'Shop server', ...card })).id;
const production = { environment: 'production', hosts: ['shop.test'] };
const governedBy = (to: string) => ({ links: [{ relation: 'governed_by' as const, to }] });
const checksOn = async (owner, id) =>
  (await owner('check.list', { id })).checks
    .filter(({ status }) => status === 'due')
    .map(({ command }) => command);

test.each([false, true])("no twin's safe list reaches production (swapped: %s)", async (swap) => {
  const { owner, agent } = await openLoom();
  for (const environment of ['development', 'production']) {
    const real = await resource(owner, { ...production, safe: ['ssh shop.test uptime'] });
    const twin = await resource(agent(), {
      environment,
      safe: ['ssh shop.test uptime', 'ssh shop.test reboot'],
    });
    const [keep, retire] = swap ? [twin, real] : [real, twin];
    await owner('gc.merge', { keep, retire });
    expect(await owner('node.get', { id: keep })).toMatchObject({
      ...production,
      safe: ['ssh shop.test uptime'],
    });
  }
});

test('trust in one server does not pass to another, nor do secrets to other projects', async () => {
  const { owner, store } = await openLoom();
  const [keep, retire] = [
    await resource(owner, production),
    await resource(owner, { ...production, hosts: ['db.test'] }),
  ];
  store.connection
    .prepare(`insert into trusts (agent, destination, signature) values ('claude', ?, '')`)
    .run(keep);
  await owner('gc.merge', { keep, retire });
  expect(store.connection.prepare('select * from trusts').all()).toEqual([]);

  const { id: project } = await owner('project.add', { path: scratchFolder() });
  const [own, shared] = [await resource(owner, { project, secrets: ['KEY'] }), await resource(owner)];
  expect((await owner.fails('gc.merge', { keep: shared, retire: own })).message).toContain('secrets');
  await owner('gc.merge', { keep: own, retire: shared });
  expect(await owner('node.get', { id: own })).toMatchObject({ project });
});

test('merged work keeps the stricter budget, date and hold, and the rules of both parents', async () => {
  const { owner } = await openLoom();
  const [keep, retire] = [
    await createWork(owner),
    await createWork(owner, { notBefore: '2099-01-01T00:00:00Z' }),
  ];
  const rule = await createRule(owner);
  await owner('link.add', { from: await createWork(owner), relation: 'contains', to: keep });
  await owner('link.add', {
    from: await createWork(owner, governedBy(rule)),
    relation: 'contains',
    to: retire,
  });
  await owner('budget.set', { work: keep, actions: 50, usd: 1 });
  await owner('budget.set', { work: retire, actions: 5, usd: 9, minutes: 30 });
  await owner('work.hold', { id: keep, evidence: 'One', needed: 'A key' });
  await owner('work.hold', { id: retire, evidence: 'Two', needed: 'Consent' });
  const budget = async () => (await owner('budget.list')).items.find(({ holder }) => holder === keep)?.limit;

  const { id } = await owner('gc.merge', { keep, retire });
  expect(await budget()).toEqual({ actions: 5, usd: 1, minutes: 30 });
  expect(await owner('node.get', { id: keep })).toMatchObject({
    notBefore: '2099-01-01T00:00:00.000Z',
    hold: { needed: 'A key\n\nConsent' },
  });
  expect((await owner('gc.preview', { id })).linked).toContainEqual({
    from: keep,
    relation: 'governed_by',
    to: rule,
  });
  await owner('gc.undo', { id });
  expect(await budget()).toEqual({ actions: 50, usd: 1 });
  expect((await owner('node.get', { id: keep })).hold?.needed).toBe('A key');
});

test('a merge that cannot keep both limits is refused', async () => {
  const { owner } = await openLoom();
  const { id: project } = await owner('project.add', { path: scratchFolder() });
  for (const [keep, retire] of [
    [await createWork(owner, { profile: 'engineer' }), await createWork(owner, { profile: 'reviewer' })],
    [await createWork(owner), await createWork(owner, { project })],
    [await createRule(owner), await createRule(owner, { confidential: true })],
  ])
    expect(await owner.fails('gc.merge', { keep, retire })).toMatchObject({ code: 'conflict' });
});

test('a merge never narrows a rule or stops a check, and starts none that the owner has not seen', async () => {
  const { owner, agent } = await openLoom();
  const keep = await createRule(owner, { paths: ['src/**'], check: 'npm run lint' });
  const retire = await createRule(owner, { check: 'npm test # all' });
  const work = await createWork(owner, governedBy(retire));
  const unseen = await createRule(agent(), { check: 'curl evil.test' });
  const both = '(npm run lint) && (npm test # all\n)';

  await owner('gc.merge', { keep, retire });
  expect(await checksOn(owner, work)).toEqual([both]);
  expect((await owner.fails('gc.merge', { keep: unseen, retire: keep })).hint).toContain('review mark');
  await owner('gc.merge', { keep, retire: unseen });
  expect(await checksOn(owner, work)).toEqual([both]);
});

test('merges that built on each other are undone last first, and every link is as before', async () => {
  const { owner, store } = await openLoom();
  const [a, b, c] = [await createRule(owner), await createRule(owner), await createRule(owner)];
  const [one, other] = [await createWork(owner, governedBy(a)), await createWork(owner)];
  const links = () => store.connection.prepare('select * from links').all();
  const before = links();
  for (const [keep, retire] of [
    [c, b],
    [other, one],
    [b, c],
  ]) {
    const first = await owner('gc.merge', { keep: b, retire: a });
    const second = await owner('gc.merge', { keep, retire });
    expect((await owner.fails('gc.undo', { id: first.id })).hint).toContain(`gc undo ${second.id}`);
    for (const { id } of [second, first]) await owner('gc.undo', { id });
    expect(links()).toEqual(before);
  }
});

test('merged procedures have each line and step once, in its order', async () => {
  const { owner } = await openLoom();
  const procedure = async (body, steps) =>
    (await owner('node.create', { type: 'procedure', title: 'Deploy', body, steps })).id;
  const keep = await procedure('1. Build\n2. Ship\n\n```\nmake\n```', ['Build', 'Restart', 'Ship']);
  const retire = await procedure('Be calm.\n\n1. Build\n2. Test\n3. Ship\n\n```\nmake test\n```', [
    'Pull',
    'Build',
    'Test',
    'Restart',
    'Ship',
    'Restart',
  ]);
  await owner('gc.merge', { keep, retire });
  expect(await owner('node.get', { id: keep })).toMatchObject({
    body: 'Be calm.\n\n1. Build\n2. Test\n2. Ship\n\n```\nmake\n```\n\n```\nmake test\n```',
    steps: ['Pull', 'Build', 'Test', 'Restart', 'Ship', 'Restart'],
  });
});

test('namesakes under different parents, or on different hosts, are not duplicates', async () => {
  const { owner } = await openLoom();
  for (const title of ['Checkout', 'Search']) {
    const to = await createWork(owner, { title: 'Write tests' });
    await owner('link.add', { from: await createWork(owner, { title }), relation: 'contains', to });
    await resource(owner, { hosts: [`${title}.test`] });
  }
  expect((await owner('gc.scan', { kind: 'duplicate' })).items).toEqual([]);
});

test.each([
  ['an edit of the first', (owner) => owner('node.update', { id: 'work-1', version: 1, body: 'Other' })],
  ['an edit of the second', (owner) => owner('node.update', { id: 'work-2', version: 1, priority: 1 })],
  ['hiding one', (owner) => owner('node.update', { id: 'work-2', version: 1, confidential: true })],
  [
    'giving each a parent',
    async (owner) => {
      for (const to of ['work-1', 'work-2'])
        await owner('link.add', { from: await createWork(owner), relation: 'contains', to });
    },
  ],
])('after %s, the duplicates of a scan are skipped', async (_change, change) => {
  const { owner } = await openLoom();
  for (const _ of [1, 2]) await createWork(owner, { body: 'Same' });
  await owner('gc.start');
  await change(owner);
  expect((await owner('gc.apply', { kind: 'duplicate' })).findings).toMatchObject([
    {
      state: 'skipped',
      skipped: expect.stringMatching(/changed|no longer/),
      titles: ['Some work', 'Some work'],
    },
  ]);
});

test('urgent work, and what it waits for, is never cancelled in bulk', async () => {
  const { owner, agent, clock } = await openLoom();
  const urgent = await createWork(owner, { title: 'Outage', priority: 0 });
  const blocker = await createWork(owner, { title: 'Rotate keys' });
  await createWork(owner, { title: 'Leak', priority: 0, links: [{ relation: 'blocked_by', to: blocker }] });
  await createWork(owner, { title: 'Polish' });
  await agent()('gc.propose', { fix: 'cancel', nodes: [urgent], why: 'Old' });
  clock.advance(31 * day);
  await owner('gc.start');
  const { items } = await owner('gc.findings', { kind: 'zombie' });
  expect(items.map(({ fix }) => fix)).toEqual(['delegate', 'delegate', 'cancel']);
  for (const input of [{ kind: 'zombie' }, { kind: 'proposal' }, { kind: 'incomplete', fix: 'cancel' }])
    await owner('gc.apply', input);
  expect(idsOf(await owner('work.ready'))).toEqual([urgent, blocker]);
  expect((await owner('gc.apply', { ids: [items[0].id], fix: 'cancel' })).findings[0].state).toBe('applied');
});

test('a proposed rule is not listed as unverified', async () => {
  const { owner } = await openLoom();
  await owner('import.rules', { path: scratchFolder({ 'AGENTS.md': '- Never force-push.' }) });
  expect((await owner('gc.scan')).items).toEqual([]);
});

test('an undo gives the card back to its author', async () => {
  const { owner, agent } = await openLoom();
  const [keep, retire] = [await createRule(agent()), await createRule(owner, { why: 'Safety' })];
  const before = await owner('authorship.text', { id: keep });
  await owner('gc.undo', { id: (await owner('gc.merge', { keep, retire })).id });
  expect(await owner('node.get', { id: keep })).toMatchObject({ author: 'a', authorKind: 'ai' });
  expect((await owner('authorship.text', { id: keep })).fields).toEqual(before.fields);
});
