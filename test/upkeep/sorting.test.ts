import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWork, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

test('imported work falls into piles, and one choice settles many without touching what was not chosen', async () => {
  const { owner, agent } = await openLoom();
  const old = { created_at: '2020-01-01T00:00:00Z', updated_at: '2020-01-01T00:00:00Z' };
  const needs = (issue_id, depends_on_id, type) => ({ dependencies: [{ issue_id, depends_on_id, type }] });
  const issues = [
    { title: 'Old parent', ...old },
    { title: 'Fresh part', ...needs('b-2', 'b-1', 'parent-child') },
    { title: 'Old blocker', ...old },
    { title: 'Blocked', ...needs('b-4', 'b-3', 'blocks') },
    { title: 'Gate', issue_type: 'gate' },
    { title: 'Done', status: 'closed' },
  ].map((issue, at) => JSON.stringify({ id: `b-${at + 1}`, status: 'open', ...issue }));
  const folder = scratchFolder({ 'issues.jsonl': issues.join('\n') });
  await owner('import.beads', { path: join(folder, 'issues.jsonl') });
  await createWork(owner);
  expect((await owner('digest.get')).finished).toEqual([]);

  const pile = await owner('import.piles', { pile: 'old' });
  expect(pile.totals).toEqual({ ready: 1, old: 2, held: 1, blocked: 1 });
  expect(await owner('import.sort', { choice: 'cancel', ids: idsOf(pile) })).toEqual({
    changed: 1,
    passedOver: ['work-1'],
    held: ['work-4'],
  });
  await owner('import.sort', { choice: 'resume', ids: idsOf(await owner('import.piles', { pile: 'held' })) });
  await agent()('work.claim', { id: 'work-5' });
  expect(await owner('import.sort', { choice: 'later', ids: ['work-4', 'work-5'] })).toMatchObject({
    passedOver: ['work-5'],
  });
  expect(await owner.fails('import.sort', { choice: 'hold', ids: ['work-4', 'work-99'] })).toMatchObject({
    code: 'not_found',
  });
  expect((await owner('import.piles')).items).toMatchObject([
    { id: 'work-2' },
    { id: 'work-4', priority: 4 },
  ]);
  expect(await owner('import.sort', { choice: 'cancel', ids: ['work-1', 'work-2'] })).toMatchObject({
    changed: 2,
  });
});
