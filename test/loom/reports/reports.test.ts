import { expect, test } from 'vitest';
import { boundsOf } from '#core/loom/reports/periods.ts';
import { day } from '#shared/time.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { createRule, createWork, idsOf, openLoom } from '#test/support/loom.ts';

test('who operates this server takes one call', async () => {
  const a = (await openLoom()).agent();
  const { id: node } = await a('node.create', { type: 'resource', title: 'Server' });
  const links = [{ relation: 'operates' as const, to: node }];
  await a('node.create', { type: 'person', title: 'On call', contact: 'ops@example.invalid', links });
  await a(
    'node.retire',
    await a('node.create', { type: 'person', title: 'Left', links }).then(({ id }) => ({ id })),
  );
  expect((await a('report.run', { name: 'operators', node })).items).toEqual([
    { id: 'person-2', title: 'On call', contact: 'ops@example.invalid' },
  ]);
  expect(await a.fails('report.run', { name: 'operators' })).toMatchObject({
    code: 'invalid',
    hint: expect.stringContaining('--node'),
  });
});

test('what closed this month is run live, with each result', async () => {
  const { agent, clock } = await openLoom();
  const a = agent();
  const finish = async (result: string) => {
    const { work } = await a('work.start', { title: 'W' });
    await a('work.close', { id: work.id, result, verification: 'Look' });
  };
  const results = async () =>
    (await a('report.run', { name: 'closed-this-month' })).items.map(({ result }) => result);
  await finish('Old');
  expect(await results()).toEqual(['Old']);
  clock.advance(32 * day);
  await finish('New');
  await createWork(a);
  expect(await results()).toEqual(['New']);
});

test('the rules that govern a card are those of any path, and those that need no link', async () => {
  const { owner } = await openLoom();
  const [linked, always] = [
    await createRule(owner),
    await createRule(owner, { always: true }),
    await createRule(owner),
  ];
  const { id: to } = await owner('node.create', {
    type: 'procedure',
    title: 'P',
    links: [{ relation: 'governed_by', to: linked }],
  });
  const parent = await createWork(owner, { links: [{ relation: 'follows', to }] });
  const node = await createWork(owner);
  await owner('link.add', { from: parent, relation: 'contains', to: node });
  expect(idsOf(await owner('report.run', { name: 'rules', node }))).toEqual([linked, always]);
  expect(idsOf(await owner('report.run', { related: 'part_of', node: parent }))).toEqual([node]);
  expect(idsOf(await owner('report.run', { related: 'contains', node }))).toEqual([parent]);
});

test("a saved report pages, narrows, and an agent cannot change the owner's", async () => {
  const { owner, agent } = await openLoom();
  await owner('report.save', { name: 'API work', label: 'api', columns: ['title'] });
  for (const title of ['Reembolsó', 'Invoice']) await createWork(owner, { title, labels: ['api'] });
  await createWork(owner, { labels: ['apis'] });
  const first = await agent()('report.run', { name: 'api work', limit: 1 });
  expect(first).toMatchObject({ columns: ['id', 'title'], items: [{ id: 'work-1' }] });
  expect(idsOf(await owner('report.run', { name: 'api work', cursor: first.next }))).toEqual(['work-2']);
  expect(idsOf(await owner('report.run', { name: 'api work', words: 'reembolso' }))).toEqual(['work-1']);
  expect(idsOf(await owner('report.run', { words: '" *' }))).toEqual([]);
  expect(await agent().fails('report.save', { name: 'api work' })).toMatchObject({ code: 'forbidden' });
  expect(await owner.fails('report.remove', { name: 'rules' })).toMatchObject({ code: 'conflict' });
  await owner('report.remove', { name: 'api work' });
  expect(await owner.fails('report.run', { name: 'api work' })).toMatchObject({ code: 'not_found' });
});

test.each([
  ['=1+1', `"'=1+1"`],
  ['+1', `"'+1"`],
  ['- a list', `"'- a list"`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  [' \n=1', `"' \n=1"`],
  ['\tx', `"'\tx"`],
  ['a;=1', '"a;=1"'],
  ['say "hi",\nthen go', '"say ""hi"",\nthen go"'],
])('in a CSV, %j stays text', async (body, cell) => {
  const { owner } = await openLoom();
  await createWork(owner, { body });
  expect(await owner('report.export', { type: 'work', columns: ['body', 'priority'] })).toEqual({
    csv: `"id","body","priority"\r\n"work-1",${cell},2\r\n`,
    rows: 1,
  });
});

test('an export holds every page', async () => {
  const { owner } = await openLoom();
  await owner('work.plan', { title: 'P', children: Array.from({ length: 500 }, () => ({ title: 'C' })) });
  const { csv, rows } = await owner('report.export', { type: 'work' });
  expect([rows, new Set(csv.trim().split('\r\n')).size]).toEqual([501, 502]);
});

test('periods follow the calendar across a new year', () => {
  const sunday = new Date(2027, 0, 3, 15).getTime();
  expect(boundsOf('this_week', sunday)).toEqual([+new Date(2026, 11, 28), +new Date(2027, 0, 4)]);
  expect(boundsOf('last_month', sunday)).toEqual([+new Date(2026, 11, 1), +new Date(2027, 0, 1)]);
});

test('the command prints a report, its CSV, and a proposal as text', async () => {
  const machine = await machineWithLoom();
  const printed = async (...args: string[]) => (await machine.run(args)).stdout;
  await printed('node', 'create', 'rule', 'Test first', '--verification', 'Look', '--always');
  await printed('node', 'create', 'resource', 'Server');
  expect(await printed('report', 'run', 'rules', 'resource-1')).toMatch(/^rule-1 +Test first +Look$/m);
  expect(await printed('report', 'export', '--type', 'rule', '--columns', 'title,always')).toBe(
    '"id","title","always"\n"rule-1","Test first",true\n',
  );
  expect(await printed('node', 'retire', 'rule-1')).toMatch(
    /^Nothing has changed yet\. This would retire rule-1.*proposal-1/,
  );
});
