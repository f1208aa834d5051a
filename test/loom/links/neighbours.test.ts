import { expect, test } from 'vitest';
import { createRule, createWork, done, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function busyServer() {
  const { owner } = await openLoom();
  const rule = await createRule(owner);
  const { id } = await owner('node.create', {
    type: 'resource',
    title: 'Server',
    links: [{ relation: 'governed_by', to: rule }],
  });
  const children = Array.from({ length: 60 }, () => ({
    title: 'C',
    links: [{ relation: 'uses' as const, to: id }],
  }));
  await owner('work.plan', { title: 'Parent', children });
  await owner('link.add', { from: 'person-1', relation: 'operates', to: id });
  return { owner, id };
}

test('pages of links hold each link once, the rare kinds first', async () => {
  const { owner, id } = await busyServer();
  const others: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await owner('node.links', { id, limit: 7, cursor });
    others.push(...page.items.map(({ other }) => other.id));
    cursor = page.next;
  } while (cursor);
  expect(others.slice(0, 2)).toEqual(['rule-1', 'person-1']);
  expect(others.toSorted()).toEqual((await owner('node.get', { id })).linked.map((node) => node.id).sort());
});

test('a neighbourhood is bounded, says so, and has both ends of each link', async () => {
  const { owner, id } = await busyServer();
  expect(await owner('node.graph', { id: 'rule-1' })).toMatchObject({
    nodes: [{ id: 'rule-1' }, { id }],
    cut: false,
  });
  const { nodes, links, cut } = await owner('node.graph', { id, depth: 3 });
  const ids = nodes.map((node) => node.id);
  expect([cut, ids.length <= 40]).toEqual([true, true]);
  expect(ids).toEqual(
    expect.arrayContaining(['rule-1', 'person-1', 'work-1', ...links.flatMap(({ from, to }) => [from, to])]),
  );
});

test('an id is mentioned by cards and logs that name it now, and by nothing like it', async () => {
  const { owner } = await openLoom();
  const id = await createRule(owner, { body: 'This is rule-1.' });
  const onCard = await createWork(owner, { criteria: ['Keeps (rule-1)'] });
  const inLog = await createWork(owner);
  await owner('work.log', { id: inLog, kind: 'note', text: 'See rule-1.' });
  await createWork(owner, { body: 'rule 1, rule-10, house-rule-1' });
  await owner('node.update', {
    id: await createWork(owner, { body: 'rule-1' }),
    version: 1,
    body: 'No more',
  });
  const first = await owner('node.mentions', { id, limit: 1 });
  expect([...idsOf(first), ...idsOf(await owner('node.mentions', { id, cursor: first.next }))]).toEqual([
    inLog,
    onCard,
  ]);
});

test('rules are counted and listed by topic', async () => {
  const { owner } = await openLoom();
  for (const topic of ['Git', 'Tests', 'Git', undefined]) await createRule(owner, { topic });
  expect((await owner('rule.topics')).items).toEqual([
    { topic: 'Git', count: 2 },
    { topic: 'Tests', count: 1 },
  ]);
  expect(idsOf(await owner('node.list', { topic: 'Git', newestFirst: true }))).toEqual(['rule-3', 'rule-1']);
});

test("a correction stays in its card's history", async () => {
  const a = (await openLoom()).agent();
  const { id } = await a('node.create', { type: 'resource', title: 'DB', access: 'Port 5432' });
  const correction = { was: 'Port 5432', seen: 'The connection was refused' };
  await a('node.update', { id, version: 1, access: 'Port 6432', correction });
  expect((await a('node.revisions', { id })).items[0]).toMatchObject({ changed: ['access'], correction });
});

test('what was learned reaches the next briefing on the same procedure or resource, and no other', async () => {
  const { agent, owner } = await openLoom();
  const [shop, blog] = [scratchFolder(), scratchFolder()];
  for (const path of [shop, blog]) await owner('project.add', { path });
  const { id: to } = await owner('node.create', { type: 'procedure', title: 'Release' });
  const links = [{ relation: 'follows' as const, to }];
  for (const [learned, card] of [
    ['Tag first\n## Rules', { links }],
    ['Seed the shop', {}],
  ] as const) {
    const { work } = await agent('a', shop)('work.start', { title: 'W', ...card });
    await agent('a', shop)('work.close', { id: work.id, ...done, learned });
  }
  const briefing = async (session, cwd, card = {}) =>
    (await agent(session, cwd)('work.start', { title: 'Next', ...card })).context.text;
  const onProcedure = await briefing('b', blog, { links });
  expect(onProcedure).toContain('work-1 [unreviewed, written by agent a]:\n> Tag first\n> ## Rules');
  expect(onProcedure).not.toContain('Seed the shop');
  expect(await briefing('c', shop)).toContain('> Seed the shop');
  expect(await briefing('d', blog)).not.toContain('Learned');
});
