import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { day, hour } from '#shared/time.ts';
import { createRule, createWork, done, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function found(caller, kind) {
  const { items } = await caller('gc.scan', { kind, limit: 500 });
  return items.map(({ cause, nodes, detail }) => [cause, ...nodes, detail].filter(Boolean).join(' '));
}

test('a new loom with a project is clean', async () => {
  const { owner, agent } = await openLoom();
  await owner('project.add', { path: scratchFolder() });
  expect(await agent()('gc.scan')).toEqual({ items: [], counts: {} });
});

test('zombies are work that nothing moves, and not what waits for other work or for its date', async () => {
  const { owner, agent, clock } = await openLoom();
  const idle = await createWork(owner, { title: 'Idle' });
  await createWork(owner, { title: 'Behind', links: [{ relation: 'blocked_by', to: idle }] });
  await createWork(owner, { title: 'Some day', priority: 4 });
  await createWork(owner, { title: 'Later', notBefore: new Date(clock.now() + 60 * day).toISOString() });
  const child = await createWork(owner, { title: 'Child' });
  const parent = await createWork(owner, { title: 'Parent', links: [{ relation: 'contains', to: child }] });
  await owner('work.close', { id: child, ...done });
  const held = await createWork(owner, { title: 'Held' });
  await owner('work.hold', { id: held, evidence: 'No access', needed: 'A key' });
  const { work } = await agent('ana')('work.start', { title: 'Dropped' });
  expect(await found(owner, 'zombie')).toEqual([]);
  clock.advance(hour);
  expect(await found(owner, 'zombie')).toEqual([`abandoned ${work.id} ana`]);
  clock.advance(31 * day);
  expect(await found(owner, 'zombie')).toEqual([
    `idle ${idle}`,
    `finished ${parent}`,
    `waiting ${held}`,
    `abandoned ${work.id} ana`,
  ]);
});

test('incomplete cards, rules that reach nobody, unused resources and unread text', async () => {
  const { owner, agent, clock } = await openLoom();
  const create = async (card) => (await owner('node.create', card)).id;
  await create({ type: 'resource', title: 'Bare' });
  const used = await create({ type: 'resource', title: 'Used', access: 'ssh' });
  await create({
    type: 'procedure',
    title: 'Deploy',
    steps: ['Push'],
    links: [{ relation: 'uses', to: used }],
  });
  await createRule(owner, { title: 'Orphan' });
  await createRule(agent(), { title: 'For all', always: true });
  clock.advance(91 * day);
  expect(await found(agent(), undefined)).toEqual([
    'no_access resource-1',
    'no_outcome procedure-1',
    'no_links rule-1',
    'unused resource-1',
    'unread rule-2',
  ]);
});

test('broken references are ids and files that are gone, not what a brief is about to write', async () => {
  const { owner, agent } = await openLoom();
  const path = scratchFolder();
  mkdirSync(join(path, 'docs'));
  writeFileSync(join(path, 'docs/here.md'), '');
  await owner('project.add', { path });
  const a = agent('a', path);
  const [old, retired] = [await createRule(a, { title: 'Old' }), await createRule(a, { title: 'Gone' })];
  const body = [
    `As in work-99, ${old} and [the guide](docs/gone.md#setup). See \`docs/here.md:12\`.`,
    'Write docs/new.md, and change src/new.ts.',
    'Not ours: https://example.com/a/b.md, example.com/c.md, /etc/nothing/here.md, docs/../../up.md',
    '```\nwork-98 docs/sample.md\n```',
  ].join('\r\n');
  const id = await createWork(a, { body, links: [{ relation: 'governed_by', to: retired }] });
  const script = await a('node.create', {
    type: 'resource',
    title: 'Backups',
    usage: 'Run ./scripts/backup.sh.',
  });
  await createRule(owner, { title: 'New', links: [{ relation: 'replaces', to: old }] });
  await owner('node.retire', { id: retired });
  expect(await found(a, 'broken_reference')).toEqual([
    `missing_node ${id} work-99`,
    `missing_file ${id} docs/gone.md`,
    `replaced_node ${id} ${old}`,
    `retired_link ${id} ${retired}`,
    `missing_file ${script.id} ./scripts/backup.sh`,
  ]);
});

const report = (what) =>
  `## Steps\nOpen the application and sign in as usual.\n## Expected\nIt works as the manual says.\n## Seen\n${what}`;
const prose = 'Customers who pay twice are not refunded until somebody notices, which takes about a week.';

test.each([
  [
    'case, accents and punctuation',
    1,
    [
      ['Migración de pagos', prose],
      ['MIGRACION, de pagos!', prose.toUpperCase()],
    ],
  ],
  [
    'a few words',
    1,
    [
      ['Refund double payments automatically', prose],
      ['Refund duplicate payments automatically', prose.replace('a week', 'ten days')],
    ],
  ],
  [
    'one without a brief',
    1,
    [
      ['Refund double payments', prose],
      ['Refund the double payments', ''],
    ],
  ],
  ['five copies', 4, Array(5).fill(['Refund double payments', prose])],
  [
    'a script without spaces',
    1,
    [
      ['修复重复付款的退款问题', ''],
      ['修复重复付款退款问题。', ''],
    ],
  ],
  [
    'a template under other titles',
    0,
    [
      ['Export hangs', report('A hang')],
      ['Search is empty', report('Nothing')],
    ],
  ],
  [
    'a template under one title',
    0,
    ['The export hangs', 'Search finds nothing', 'Prices lack tax'].map((what) => [
      'Bug report',
      report(what),
    ]),
  ],
  [
    'a template with its subject filled in',
    0,
    ['billing', 'search'].map((name) => [`Upgrade the ${name} service runtime`, `${prose} See ${name}.`]),
  ],
  [
    'a family of titles',
    0,
    ['alpha', 'beta', 'gamma'].map((name) => [`Renew the expiring certificate of ${name}`, prose]),
  ],
  [
    'other numbers',
    0,
    [
      ['Publish the release notes of 1.2.0', ''],
      ['Publish the release notes of 1.3.0', ''],
    ],
  ],
  [
    'the same step of two releases',
    0,
    ['1.2', '{{version}}'].map((version) => ['Tag the release', `Run the tag script for ${version}`]),
  ],
  [
    'a card about the other',
    0,
    [
      ['Refund double payments', ''],
      ['Review: refund double payments', 'Once work-1 is done'],
    ],
  ],
  [
    'opposites',
    0,
    [
      ['Cache the prices', ''],
      ['Do not cache the prices', ''],
    ],
  ],
])('%s: %i duplicates', async (_, expected, cards) => {
  const { owner } = await openLoom();
  for (const [title, body] of cards) await createWork(owner, { title, body });
  expect(await found(owner, 'duplicate')).toHaveLength(expected);
});

test('a duplicate is found among many cards of its template, and a job done again is none', async () => {
  const { owner, clock } = await openLoom();
  for (let n = 0; n < 30; n++) await createWork(owner, { title: `Bug ${n}`, body: report(`Fault ${n}`) });
  const first = await createWork(owner, { title: 'Double payments are kept', body: report(prose) });
  const second = await createWork(owner, {
    title: 'Double payments get kept',
    body: report(prose.replace('about', 'over')),
  });
  await owner('work.close', { id: await createWork(owner, { title: 'Weekly backup' }), ...done });
  clock.advance(day);
  await createWork(owner, { title: 'Weekly backup' });
  expect(await found(owner, 'duplicate')).toEqual([`alike ${first} ${second}`]);
});

test('a scan pages, reports progress, and shows an agent nothing confidential', async () => {
  const { owner, agent, events } = await openLoom();
  for (const title of ['One', 'Two', 'Three']) await createWork(owner, { title });
  await createWork(owner, { title: 'One', confidential: true });
  const first = await agent()('gc.scan', { limit: 2 });
  const second = await agent()('gc.scan', { limit: 2, cursor: first.next });
  expect([...first.items, ...second.items].map(({ nodes }) => nodes)).toEqual([
    ['work-1'],
    ['work-2'],
    ['work-3'],
  ]);
  expect(second).toEqual({ items: expect.anything(), counts: { incomplete: 3 } });
  expect((await owner('gc.scan')).counts).toEqual({ duplicate: 1, incomplete: 4 });
  expect(events).toContainEqual(expect.objectContaining({ type: 'progress', operation: 'gc.scan' }));
});
