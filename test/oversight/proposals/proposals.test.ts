import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireNode } from '#core/loom/cards/rows.ts';
import { applicableTo } from '#core/queue/briefing/applicable.ts';
import { toFailure } from '#shared/errors.ts';
import type { OperationName } from '#shared/operations/index.ts';
import { relationsBetween } from '#shared/relations.ts';
import { createRule, createWork, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

/** work-2, in work-1, follows a procedure that uses a database on a server. Each brings a rule. */
async function governedLoom() {
  const loom = await openLoom();
  const { owner } = loom;
  const governed = async () => [{ relation: 'governed_by' as const, to: await createRule(owner) }];
  const create = (card) => owner('node.create', { title: 'T', ...card });
  const production = {
    environment: 'production',
    hosts: ['shop.test'],
    match: ['-a shop'],
    secrets: ['KEY'],
  };
  await create({ type: 'resource', ...production, links: await governed() });
  await create({ type: 'resource', title: 'Database' });
  await owner('link.add', { from: 'resource-1', relation: 'contains', to: 'resource-2' });
  await create({ type: 'procedure', links: [...(await governed()), { relation: 'uses', to: 'resource-2' }] });
  await createWork(owner, { links: await governed() });
  await createWork(owner, { links: [{ relation: 'follows', to: 'procedure-1' }] });
  await owner('link.add', { from: 'work-1', relation: 'contains', to: 'work-2' });
  await owner('node.retire', { id: await createRule(owner) });
  const contents = () =>
    ['nodes', 'links', 'revisions', 'log'].map((table) =>
      loom.store.connection.prepare(`select * from ${table}`).all(),
    );
  return { ...loom, a: loom.agent(), contents };
}

const link = (words: string) => {
  const [from, relation, to] = words.split(' ');
  return { from, relation, to };
};
const replacing = (to: string) => ({ title: 'New', links: [{ relation: 'replaces', to }] });
const server = { id: 'resource-1', version: 1 };

test.each<[string, OperationName, object, string]>([
  ['rewording a rule', 'node.update', { id: 'rule-1', version: 1, title: 'Softer' }, 'changes_rule'],
  ['narrowing a rule', 'node.update', { id: 'rule-1', version: 1, paths: ['none'] }, 'changes_rule'],
  ['hiding a rule', 'node.update', { id: 'rule-1', version: 1, confidential: true }, 'changes_rule'],
  ['retiring a rule', 'node.retire', { id: 'rule-1' }, 'retires_rule'],
  ['replacing a rule by a link', 'link.add', link('rule-2 replaces rule-1'), 'retires_rule'],
  [
    'replacing a rule by a new one',
    'node.create',
    { type: 'rule', verification: 'V', ...replacing('rule-1') },
    'retires_rule',
  ],
  ['restoring a retired rule', 'node.restore', { id: 'rule-4', version: 1 }, 'restores_rule'],
  ['unlinking a rule', 'link.remove', link('work-1 governed_by rule-3'), 'drops_rule'],
  ['leaving a procedure', 'link.remove', link('work-2 follows procedure-1'), 'drops_rule'],
  ['leaving a parent', 'link.remove', link('work-1 contains work-2'), 'drops_rule'],
  ['leaving a resource', 'link.remove', link('procedure-1 uses resource-2'), 'drops_rule'],
  ['leaving a server', 'link.remove', link('resource-1 contains resource-2'), 'drops_rule'],
  ['retiring a procedure', 'node.retire', { id: 'procedure-1' }, 'drops_rule'],
  ['retiring a resource between', 'node.retire', { id: 'resource-2' }, 'drops_rule'],
  ['replacing a procedure', 'node.create', { type: 'procedure', ...replacing('procedure-1') }, 'drops_rule'],
  [
    'replacing work in a plan',
    'work.plan',
    { ...replacing('work-2'), children: [{ title: 'C' }] },
    'drops_rule',
  ],
  ['giving work a profile', 'node.update', { id: 'work-1', version: 1, profile: 'admin' }, 'changes_profile'],
  ['listing a secret', 'node.update', { id: 'resource-2', version: 1, secrets: ['KEY'] }, 'lists_secret'],
  [
    'a new resource with a secret',
    'node.create',
    { type: 'resource', title: 'R', secrets: ['KEY'] },
    'lists_secret',
  ],
  ['demoting production', 'node.update', { ...server, environment: 'staging' }, 'weakens_production'],
  ['clearing the environment', 'node.update', { ...server, environment: null }, 'weakens_production'],
  ['changing a host', 'node.update', { ...server, hosts: ['other.test'] }, 'weakens_production'],
  ['dropping a match', 'node.update', { ...server, match: [] }, 'weakens_production'],
  ['adding a safe command', 'node.update', { ...server, safe: ['fly deploy'] }, 'weakens_production'],
  ['retiring production', 'node.retire', server, 'weakens_production'],
])('%s changes nothing until the owner accepts', async (_case, operation, input, code) => {
  const { a, owner, contents, events } = await governedLoom();
  const before = contents();
  events.length = 0;
  const { proposal } = await a(operation, input);
  expect(proposal?.reasons).toContainEqual(expect.objectContaining({ code }));
  expect(contents()).toEqual(before);
  expect(events).toMatchObject([
    { type: 'change', ids: ['proposal-1'] },
    { type: 'waiting', kind: 'proposal' },
  ]);

  // Another node takes the id that the undone write had used.
  for (const type of ['work', 'resource', 'procedure'] as const)
    await owner('node.create', { type, title: 'Meanwhile' });
  const { changes, unlinked } = await owner('proposal.get', { id: 'proposal-1' });
  expect(await owner('proposal.accept', { id: 'proposal-1' })).toMatchObject({ status: 'accepted' });
  for (const { id, after } of changes.filter((change) => change.before))
    expect(await owner('node.get', { id })).toMatchObject({ version: after.version, status: after.status });
  for (const gone of unlinked)
    expect((await owner('node.get', { id: gone.from })).links).not.toContainEqual(gone);
});

test.each<[string, OperationName, object]>([
  ['a new rule', 'node.create', { type: 'rule', title: 'R', verification: 'V', always: true }],
  ['linking a rule', 'link.add', link('work-2 governed_by rule-1')],
  ['another host', 'node.update', { ...server, hosts: ['shop.test', 'db.shop.test'] }],
  ['the state of production', 'node.update', { ...server, state: 'Disk at 80%' }],
  ['promoting to production', 'node.update', { id: 'resource-2', version: 1, environment: 'production' }],
  ['marking work confidential', 'node.update', { id: 'work-1', version: 1, confidential: true }],
  ['the steps of a procedure', 'node.update', { id: 'procedure-1', version: 1, steps: ['One'] }],
  ['an edit that changes nothing', 'node.update', { id: 'rule-1', version: 1, title: 'Some rule' }],
  ['cancelling governed work', 'work.cancel', { id: 'work-1', reason: 'Not needed' }],
])('%s is immediate', async (_case, operation, input) => {
  const { a } = await governedLoom();
  expect(await a(operation, input)).not.toHaveProperty('proposal');
});

test('a link may go when its rules still arrive another way', async () => {
  const { a } = await governedLoom();
  await a('link.add', { from: 'work-2', relation: 'governed_by', to: 'rule-3' });
  expect(await a('link.remove', { from: 'work-1', relation: 'contains', to: 'work-2' })).not.toHaveProperty(
    'proposal',
  );
  expect(await a('link.remove', { from: 'work-2', relation: 'governed_by', to: 'rule-3' })).toHaveProperty(
    'proposal',
  );
});

test('restoring a revision is judged by what it brings back', async () => {
  const { a, owner } = await governedLoom();
  await owner('node.update', { id: 'resource-2', version: 1, environment: 'production' });
  const reply = await a('node.restore', { id: 'resource-2', version: 2, revision: 1 });
  expect(reply).toMatchObject({ version: 2, environment: 'production', proposal: { status: 'pending' } });
});

test('a session with clearance cannot end confidentiality', async () => {
  const { agent, owner } = await openLoom();
  const path = scratchFolder({
    'telar.json': JSON.stringify({ profiles: { finance: { clearance: true } } }),
  });
  await owner('project.add', { path });
  const id = await createWork(owner, { confidential: true });
  const clerk = agent('clerk', path);
  await clerk('work.claim', { id, profile: 'finance' });
  expect(await clerk('node.update', { id, version: 1, confidential: false })).toMatchObject({
    confidential: true,
    proposal: { id: 'proposal-1' },
  });
  expect((await owner('proposal.get', { id: 'proposal-1' })).reasons).toEqual([
    { code: 'discloses', node: id },
  ]);
  await owner('proposal.accept', { id: 'proposal-1' });
  expect(await owner('node.get', { id })).not.toHaveProperty('confidential');
});

test('a write that cannot wait for the owner is refused', async () => {
  const { a, contents } = await governedLoom();
  const before = contents();
  expect(await a.fails('work.start', replacing('work-2'))).toMatchObject({ code: 'forbidden' });
  expect(contents()).toEqual(before);
});

test('an accepted check is written by the agent, reviewed, and runs', async () => {
  const { a, owner } = await governedLoom();
  await a('work.start', { title: 'W', links: [{ relation: 'governed_by', to: 'rule-1' }] });
  const edit = { id: 'rule-1', version: 1, check: 'npm test' };
  await a('node.update', edit);
  expect((await a('node.update', edit)).proposal?.id).toBe('proposal-1');
  expect((await owner('stats.today')).waiting.proposals).toBe(1);
  expect(await a.fails('proposal.accept', { id: 'proposal-1' })).toMatchObject({ code: 'forbidden' });

  const waiting = a('proposal.wait', { id: 'proposal-1' });
  await owner('proposal.accept', { id: 'proposal-1', comment: 'Good' });
  expect(await waiting).toMatchObject({
    status: 'accepted',
    notices: [{ text: 'The owner accepted proposal-1: Good' }],
  });
  expect(await a('node.get', { id: 'rule-1' })).toMatchObject({
    check: 'npm test',
    author: 'a',
    authorKind: 'ai',
  });
  expect((await a('stats.authorship')).aiReviewed).toBe('npm test'.length);
  expect((await a('check.list', { id: 'work-3' })).checks).toMatchObject([{ rule: 'rule-1', status: 'due' }]);
  expect(await owner.fails('proposal.reject', { id: 'proposal-1' })).toMatchObject({ code: 'conflict' });
});

test('a proposal is stale once its card has changed, or once it would loosen more', async () => {
  const { a, owner, contents } = await governedLoom();
  await a('node.retire', { id: 'rule-1' });
  await a('link.remove', { from: 'work-1', relation: 'contains', to: 'work-2' });
  await owner('node.update', { id: 'rule-1', version: 1, title: 'Stricter' });
  await owner('link.add', { from: 'work-1', relation: 'governed_by', to: await createRule(owner) });
  expect(await owner('proposal.get', { id: 'proposal-1' })).toMatchObject({ stale: true });
  const before = contents();
  for (const id of ['proposal-1', 'proposal-2'])
    expect(await owner.fails('proposal.accept', { id })).toMatchObject({
      code: 'conflict',
      message: expect.stringContaining('stale'),
    });
  expect(contents()).toEqual(before);
  expect(await owner('proposal.reject', { id: 'proposal-1' })).toMatchObject({ status: 'rejected' });
});

test('an agent drafts on a harvested rule freely, but neither rejects it nor brings it back', async () => {
  const { agent, owner } = await openLoom();
  const path = join(scratchFolder(), 'AGENTS.md');
  writeFileSync(path, 'Never push to main.\n');
  const a = agent();
  await a('import.rules', { path });
  expect(await a('node.update', { id: 'rule-1', version: 1, verification: 'git log' })).toMatchObject({
    version: 2,
  });
  expect(await a('node.retire', { id: 'rule-1' })).toMatchObject({ status: 'proposed', proposal: {} });
  await owner('rule.reject', { ids: ['rule-1'] });
  expect(await a('node.restore', { id: 'rule-1', version: 2 })).toMatchObject({
    status: 'retired',
    proposal: {},
  });
});

test("an agent's import does not move work out from under its rules", async () => {
  const { agent, owner } = await openLoom();
  const path = join(scratchFolder(), 'issues.jsonl');
  const importUnder = (parent: string) => {
    const dependencies = [{ issue_id: 'c', depends_on_id: parent, type: 'parent-child' }];
    const issues = [{ id: 'old' }, { id: 'new' }, { id: 'c', dependencies }];
    writeFileSync(
      path,
      issues.map((issue) => JSON.stringify({ title: issue.id, status: 'open', ...issue })).join('\n'),
    );
    return agent()('import.beads', { path });
  };
  const parent = async () => (await owner('node.get', { id: 'work-3' })).linked.map(({ title }) => title);
  await importUnder('old');
  await owner('link.add', { from: 'work-1', relation: 'governed_by', to: await createRule(owner) });
  expect((await importUnder('new')).warnings.join()).toContain('proposal-1');
  expect(await parent()).toEqual(['old']);
  await owner('proposal.accept', { id: 'proposal-1' });
  await importUnder('new');
  expect(await parent()).toEqual(['new']);
});

test('whatever an agent links, unlinks, replaces or retires, unclosed work keeps its rules', async () => {
  const id = fc.constantFrom(
    'work-1',
    'work-2',
    'resource-1',
    'resource-2',
    'resource-3',
    'procedure-1',
    'procedure-2',
    'rule-1',
    'rule-2',
    'rule-3',
  );
  const pick = fc.nat(50);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(3), id, id, pick), { minLength: 30, maxLength: 50 }),
      async (steps) => {
        const { a, owner, store } = await governedLoom();
        for (const type of ['resource', 'procedure'] as const)
          await a('node.create', { type, title: 'Spare' });
        const rulesOf = (work: string) =>
          applicableTo(store, requireNode(store, work)).rules.map((rule) => rule.id);
        for (const [kind, from, to, choice] of steps) {
          const before = ['work-1', 'work-2'].map((work) => [work, rulesOf(work)] as const);
          const { links, type, version } = await owner('node.get', { id: from });
          const valid = relationsBetween(type, requireNode(store, to).type);
          const [operation, input] = [
            ['link.add', { from, to, relation: valid[choice % valid.length] }],
            ['link.remove', links[choice % links.length]],
            ['node.retire', { id: from }],
            ['node.restore', { id: from, version }],
          ][kind];
          expect(await a(operation, input).catch(toFailure)).not.toMatchObject({ code: 'internal' });
          for (const [work, rules] of before) expect(rulesOf(work)).toEqual(expect.arrayContaining(rules));
        }
      },
    ),
    { numRuns: 12 },
  );
});
