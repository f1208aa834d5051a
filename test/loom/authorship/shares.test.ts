import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { day } from '#shared/time.ts';
import { createRule, createWork, done, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const shares = (human, aiReviewed, aiUnreviewed) => ({ human, aiReviewed, aiUnreviewed, imported: 0 });

test("Telar's own text counts for nobody", async () => {
  const { owner, agent } = await openLoom();
  const path = scratchFolder();
  await owner('project.add', { path });
  const id = await createWork(owner, { title: '1234🧵' });
  await agent('a', path)('work.claim');
  await agent('a', path)('work.release', { id });
  expect(await owner('stats.authorship')).toEqual(shares(5, 0, 0));
});

test('a review covers one revision and the log so far, and opening a card is none', async () => {
  const { owner, agent } = await openLoom();
  const a = agent();
  const { id } = (await a('work.start', { title: 'Title', body: 'one two' })).work;
  await a('work.log', { id, text: 'abc' });
  await owner('node.get', { id });
  expect(await owner('stats.authorship')).toEqual(shares(0, 0, 15));

  await owner('review.mark', { id, version: 1 });
  expect(await owner('stats.authorship')).toEqual(shares(0, 15, 0));
  expect(idsOf(await owner('review.queue'))).toEqual([]);

  await a('node.update', { id, version: 1, body: 'one three' });
  await a('work.close', { id, ...done });
  expect(await owner('stats.authorship')).toEqual(shares(0, 12, 'threeDoneLook'.length));
  expect(await owner.fails('review.mark', { id, version: 1 })).toMatchObject({ code: 'conflict' });
});

test('a line that arrives while the owner reads stays unreviewed', async () => {
  const { owner, agent } = await openLoom();
  const id = await createWork(owner, { title: 'T' });
  const read = await agent()('work.log', { id, kind: 'note', text: 'read' });
  await agent()('work.log', { id, kind: 'note', text: 'unread' });
  expect(await owner('review.mark', { id, version: 1, line: read.id })).toEqual(shares(1, 4, 6));
});

test('fixing a comma makes the comma human, and a restore keeps the true author', async () => {
  const { owner, agent } = await openLoom();
  const id = await createWork(agent(), { title: 'T', body: 'Stop then think' });
  await owner('node.update', { id, version: 1, body: 'Stop, then think' });
  expect(await owner('stats.authorship')).toEqual(shares(1, 0, 16));
  await owner('node.update', { id, version: 2, body: 'Gone' });
  await owner('node.restore', { id, version: 3, revision: 1 });
  expect(await owner('stats.authorship')).toEqual(shares(0, 0, 16));
});

test('the reading queue puts first what agents load most', async () => {
  const { owner, agent } = await openLoom();
  const long = await createWork(agent(), { body: 'Long '.repeat(100) });
  const loaded = await createWork(agent());
  await agent('b')('context.get', { id: loaded });
  expect(idsOf(await owner('review.queue'))).toEqual([loaded, long]);
});

test('text that comes back was not covered by a review made while it was away', async () => {
  const { owner, agent } = await openLoom();
  const id = await createWork(agent(), { title: 'T', body: 'Unseen' });
  await agent()('node.update', { id, version: 1, body: 'Fine' });
  await owner('review.mark', { id, version: 2 });
  await agent()('node.restore', { id, version: 2, revision: 1 });
  expect(await owner('stats.authorship')).toEqual(shares(0, 1, 'Unseen'.length));
});

test('a card shows who wrote each part, and what went since the review', async () => {
  const { owner, agent } = await openLoom();
  const id = await createWork(owner, { title: 'T', body: 'Do not push on Fridays' });
  await owner('review.mark', { id, version: 1 });
  await agent()('node.update', { id, version: 1, body: 'Do push on Fridays too' });
  expect((await owner('authorship.text', { id })).fields[1].passages).toEqual([
    { text: 'Do ', share: 'human', author: 'Owner' },
    { text: 'not ', removed: true },
    { text: 'push on Fridays', share: 'human', author: 'Owner' },
    { text: ' too', share: 'aiUnreviewed', author: 'a' },
  ]);
});

test('the shares break down by type, project and agent, and leave retired cards out', async () => {
  const { owner, agent } = await openLoom();
  const path = scratchFolder();
  await owner('project.add', { path });
  await createWork(agent('a', path), { title: 'Seven..' });
  const rule = await createRule(agent('b'), { title: 'R', verification: 'V' });
  await owner('review.mark', { id: rule, version: 1 });
  expect(await owner('authorship.breakdown')).toEqual({
    types: [
      { name: 'work', ...shares(0, 0, 7) },
      { name: 'rule', ...shares(0, 2, 0) },
    ],
    projects: [
      { name: basename(path), ...shares(0, 0, 7) },
      { name: '', ...shares(0, 2, 0) },
    ],
    agents: [{ name: 'other/default', ...shares(0, 2, 7) }],
  });
  await owner('node.retire', { id: rule });
  expect((await owner('authorship.breakdown')).agents).toMatchObject([shares(0, 0, 7)]);
  expect(await owner('stats.authorship')).toEqual(shares(0, 0, 7));
});

test('the trend has every day, also those with the core off, and warns until the text is read', async () => {
  const loom = await openLoom();
  const { owner, agent } = loom;
  await createWork(owner, { title: 'T', body: 'h'.repeat(2999) });
  await loom.restart(3 * day);
  expect(await owner('authorship.trend')).toMatchObject({ worsening: false });
  const id = await createWork(agent(), { title: 'T', body: 'a'.repeat(999) });
  const { days, ...verdict } = await owner('authorship.trend');
  expect(days).toMatchObject([
    shares(3000, 0, 0),
    shares(3000, 0, 0),
    shares(3000, 0, 0),
    shares(3000, 0, 1000),
  ]);
  expect(verdict).toEqual({ earlier: 0, unreviewed: 0.25, worsening: true });
  await owner('review.mark', { id, version: 1 });
  expect(await owner('authorship.trend')).toMatchObject({ worsening: false });
});
