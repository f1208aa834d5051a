import { expect, test } from 'vitest';
import { day } from '#shared/time.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { createRule, createWork, openLoom, pin } from '#test/support/loom.ts';

const findings = async (owner, kind) => (await owner('gc.findings', { kind })).items;

test('a run falls due monthly, survives a restart, and ends with work for what was delegated', async () => {
  const loom = await openLoom();
  const { owner, agent, clock } = loom;
  const state = async () => (await owner('stats.today')).collector;
  expect(await state()).toBeUndefined();
  clock.advance(30 * day);
  expect(await state()).toBe('due');
  const id = await createWork(owner);
  await owner('gc.start');
  await owner('gc.apply', { kind: 'incomplete' });
  await loom.restart();
  expect(await state()).toBe('under_way');
  await owner('gc.start');
  expect(await findings(owner, 'incomplete')).toMatchObject([{ state: 'applied', fix: 'delegate' }]);

  const { followUp } = await owner('gc.finish');
  expect((await agent()('work.claim', { id: followUp })).context.text).toContain(`${id} has neither a brief`);
  expect(await state()).toBeUndefined();
  expect(await owner.fails('gc.finish')).toMatchObject({ code: 'conflict' });
  clock.advance(30 * day);
  expect(await state()).toBe('due');
});

test('a card that changed after the scan is skipped with a reason, and the rest go on', async () => {
  const { owner, agent } = await openLoom();
  const [edited, linked] = [
    await createRule(owner, { title: 'A1' }),
    await createRule(owner, { title: 'B2' }),
  ];
  await createRule(owner, { title: 'C3' });
  await owner('gc.start');
  await owner('node.update', { id: edited, version: 1, why: 'It matters' });
  await createWork(agent(), { links: [{ relation: 'governed_by', to: linked }] });
  expect((await owner('gc.apply', { kind: 'unlinked_rule', fix: 'retire' })).findings).toMatchObject([
    { state: 'skipped', skipped: 'rule-1 changed after the scan.', subject: { status: 'active' } },
    { state: 'skipped', skipped: 'This no longer holds for rule-2.', subject: { status: 'active' } },
    { state: 'applied', subject: { status: 'retired' } },
  ]);
});

test("the run's own fixes keep its other findings current, or resolve them", async () => {
  const { owner } = await openLoom();
  for (const why of ['One', 'Two', 'Three']) await createRule(owner, { why });
  await owner('gc.start');
  const merges = (await owner('gc.apply', { kind: 'duplicate' })).findings;
  expect(merges).toMatchObject([{ state: 'applied' }, { state: 'applied' }]);
  const states = async () => (await findings(owner, 'unlinked_rule')).map(({ state }) => state);
  expect(await states()).toEqual(['open', 'resolved', 'resolved']);
  expect(await owner.fails('gc.undo', { id: merges[0].id })).toMatchObject({ code: 'conflict' });
  await owner('gc.undo', { id: merges[1].id });
  await owner('gc.apply', { kind: 'unlinked_rule', fix: 'always' });
  expect(await states()).toEqual(['applied', 'resolved', 'applied']);
});

test('what is kept is not asked about again until it changes', async () => {
  const { owner } = await openLoom();
  const [id] = [await createWork(owner, { body: 'Same' }), await createWork(owner, { body: 'Same' })];
  await owner('gc.start');
  await owner('gc.keep', { kind: 'duplicate' });
  await owner('gc.finish');
  expect((await owner('gc.scan')).items).toEqual([]);
  await owner('node.update', { id, version: 1, priority: 1 });
  expect((await owner('gc.scan')).counts).toEqual({ duplicate: 1 });
});

test('a preview writes nothing, and is what applying does', async () => {
  const { owner, clock } = await openLoom();
  const idle = await createWork(owner, { title: 'Idle' });
  const dependant = await createWork(owner, { links: [{ relation: 'blocked_by', to: idle }] });
  clock.advance(31 * day);
  await owner('gc.start');
  const [{ id }] = await findings(owner, 'zombie');
  const journal = await owner('audit.verify');
  const preview = await owner('gc.preview', { id });
  expect(preview.marks).toEqual([
    { id: dependant, mark: 'held' },
    { id: idle, mark: 'cancelled' },
  ]);
  expect(preview.cards).toMatchObject([{ resultWording: { key: 'cleanUp.cancelled' } }]);
  expect(await owner('audit.verify')).toEqual(journal);
  expect(await owner('node.get', { id: idle })).toMatchObject({ status: 'pending', version: 1 });
  await owner('gc.apply', { ids: [id] });
  expect(await owner('gc.preview', { id })).toEqual(preview);
});

test("an agent's proposal waits for a run, once, and for the owner", async () => {
  const { owner, agent } = await openLoom();
  const nodes = [
    await createRule(owner, { title: 'No forced pushes' }),
    await createRule(owner, { title: 'History is sacred' }),
  ];
  const proposal = { fix: 'merge', nodes, why: 'One rule' } as const;
  const { id } = await agent()('gc.propose', proposal);
  expect(await agent('b')('gc.propose', proposal)).toMatchObject({ id });
  expect(await agent().fails('gc.propose', { ...proposal, fix: 'cancel' })).toMatchObject({
    code: 'invalid',
  });
  await owner('gc.start');
  await owner('gc.finish');
  expect(await owner('gc.runs')).toMatchObject({ proposals: 1 });
  await owner('gc.start');
  expect(await findings(owner, 'proposal')).toMatchObject([{ id, proposedBy: 'a', state: 'open' }]);
  await owner('gc.apply', { ids: [id], swap: true });
  expect(await owner('node.get', { id: nodes[0] })).toMatchObject({ replacedBy: nodes[1] });
});

test('a fix that does not fit, and reviewing in bulk, are refused', async () => {
  const { owner, agent } = await openLoom();
  await createWork(agent());
  await owner('gc.start');
  const [{ id }] = await findings(owner, 'incomplete');
  for (const input of [{}, { kind: 'unreviewed' }, { ids: [id], fix: 'merge' }, { ids: [id], fix: 'fill' }]) {
    expect(await owner.fails('gc.apply', input)).toMatchObject({ code: 'invalid' });
  }
  await owner('gc.apply', { ids: [id], text: 'A brief' });
  expect(await owner('node.get', { id: 'work-1' })).toMatchObject({ body: 'A brief', authorKind: 'human' });
});

test('the command does a whole run', async () => {
  const machine = await machineWithLoom();
  const asOwner = async (...args) =>
    (await machine.run(['gc', ...args, '--pin-stdin'], { stdin: `${pin}\n` })).stdout;
  for (const title of ['Ship it', 'Ship it!'])
    await machine.json(['node', 'create', 'work', title, '--body', title]);
  expect((await machine.run(['gc', 'scan'])).stdout).toMatch(
    /duplicate +merge\s+work-1 +Ship it\s+work-2 +Ship it!\s+work-2 says nearly the same as work-1/,
  );
  expect(await asOwner('start')).toMatch(/duplicate +1 +0 +0 +1/);
  expect(await asOwner('preview', 'finding-1')).toContain('+ work-1 replaces work-2');
  expect(await asOwner('apply', 'finding-1')).toMatch(/finding-1 +applied/);
  expect(await asOwner('finish')).toMatch(/duplicate +1 +1 +0 +0[^]*run-1 is recorded as work-3/);
});
