import { expect, test } from 'vitest';
import { createRule, createWork, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

test('a merge keeps both texts with their authors, read or unread as they were', async () => {
  const { owner, agent } = await openLoom();
  const keep = await createRule(owner, { title: 'Keep', verification: 'Same', paths: ['src/**'] });
  const retire = await createRule(agent(), { title: 'Read', verification: 'Same', always: true });
  await owner('review.mark', { id: retire, version: 1 });
  await agent()('node.create', { type: 'rule', title: 'X', verification: 'Y', why: 'Unread' });
  await owner('gc.merge', { keep, retire });
  await owner('review.mark', { id: keep, version: 2 });
  await owner('gc.merge', { keep, retire: 'rule-3' });
  expect(await owner('node.get', { id: keep })).toMatchObject({
    body: 'Merged from rule-2:\n\n- title: Read\n- paths: src/**\n\nMerged from rule-3:\n\n- title: X',
    verification: 'Same\n\nY',
    why: 'Unread',
    always: true,
    paths: [],
  });
  expect(await owner('stats.authorship')).toEqual({
    human: 'KeepSamesrc/**'.length,
    aiReviewed: 'Read'.length,
    aiUnreviewed: 'XYUnread'.length,
    imported: 0,
  });
});

test('merged work hands over its children, blockers and dependants', async () => {
  const { owner } = await openLoom();
  const [keep, retire, child, dependant] = [
    await createWork(owner),
    await createWork(owner, { priority: 0 }),
    await createWork(owner),
    await createWork(owner),
  ];
  await owner('link.add', { from: retire, relation: 'contains', to: child });
  await owner('link.add', { from: dependant, relation: 'blocked_by', to: retire });
  const { id } = await owner('gc.merge', { keep, retire });
  expect(await owner('node.get', { id: retire })).toMatchObject({ status: 'closed', replacedBy: keep });
  expect(await owner('node.get', { id: keep })).toMatchObject({ priority: 0, whyNot: [{ node: child }] });
  expect((await owner('node.get', { id: dependant })).whyNot).toMatchObject([{ node: keep }]);
  await owner('gc.undo', { id });
  expect(idsOf(await owner('work.ready'))).toEqual([keep, child]);
});

test('a merge never narrows where a card applies, nor shows confidential text', async () => {
  const { owner, agent } = await openLoom();
  const path = scratchFolder();
  await owner('project.add', { path });
  const keep = (await agent('a', path)('node.create', { type: 'resource', title: 'Database' })).id;
  const retire = (
    await owner('node.create', {
      type: 'resource',
      title: 'DB',
      environment: 'production',
      confidential: true,
    })
  ).id;
  await owner('gc.merge', { keep, retire });
  const merged = await owner('node.get', { id: keep });
  expect(merged).toMatchObject({ environment: 'production', confidential: true });
  expect(merged.project).toBeUndefined();
});

test('a merge that makes no sense is refused, and changes nothing', async () => {
  const { owner, agent } = await openLoom();
  const first = await createWork(owner, { body: 'First' });
  const middle = await createWork(owner, { links: [{ relation: 'blocked_by', to: first }] });
  const last = await createWork(owner, { body: 'Last', links: [{ relation: 'blocked_by', to: middle }] });
  const held = (await agent()('work.start', { title: 'Held' })).work.id;
  const huge = await createWork(owner, { body: 'x'.repeat(256 * 1024) });
  const before = await owner('node.get', { id: first });
  for (const [retire, code] of [
    [first, 'invalid'],
    [await createRule(owner), 'invalid'],
    [last, 'cycle'],
    [middle, 'cycle'],
    [held, 'already_claimed'],
    [huge, 'too_large'],
    ['work-99', 'not_found'],
  ]) {
    expect(await owner.fails('gc.merge', { keep: first, retire }), retire).toMatchObject({ code });
  }
  expect(await owner('node.get', { id: first })).toEqual(before);
  expect(await agent().fails('gc.merge', { keep: first, retire: huge })).toMatchObject({ code: 'forbidden' });
});

test('an undo that would overwrite a later edit says so', async () => {
  const { owner } = await openLoom();
  const [keep, retire] = [await createRule(owner, { title: 'A' }), await createRule(owner, { title: 'B' })];
  const { id } = await owner('gc.merge', { keep, retire });
  await owner('node.update', { id: keep, version: 2, why: 'Added later' });
  expect((await owner.fails('gc.undo', { id })).message).toMatch(
    /rule-1 was edited afterwards.*would overwrite/,
  );
  expect(await owner('node.get', { id: retire })).toMatchObject({ status: 'retired', replacedBy: keep });
});
