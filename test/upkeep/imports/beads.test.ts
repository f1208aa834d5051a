import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { limits } from '#shared/limits.ts';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { childOf, imported, issue, jsonLines, openBeads, readyIds, waitsFor } from './backlogs.ts';

test('an issue arrives with its card, dates and comments, as imported text', async () => {
  const { loom, bring, get } = await openBeads();
  await bring(
    issue('a-1', {
      description: 'Brief',
      design: 'Plan',
      notes: 'Aside',
      acceptance_criteria: '- [x] Fast\n- Safe,\n  always',
      status: 'in_progress',
      priority: 0,
      issue_type: 'bug',
      labels: ['api'],
      updated_at: '2025-03-02T10:00:00.123456789-08:00',
      defer_until: '2025-04-01',
      due_at: '2025-05-01 09:30',
      comments: [{ id: 1, author: 'ana', text: 'Seen', created_at: '2025-03-01T11:00:00Z' }],
    }),
    issue('a-2', { status: 'closed', close_reason: 'Shipped', closed_at: '2025-03-05T00:00:00Z' }),
  );

  const work = await get('a-1');
  expect(work).toMatchObject({
    status: 'pending',
    version: 1,
    body: 'Brief\n\n## Design\n\nPlan\n\n## Notes\n\nAside',
    priority: 0,
    labels: ['bug', 'api', 'in_progress'],
    criteria: ['Fast', 'Safe, always'],
    met: [1],
    createdAt: '2025-03-01T10:00:00.000Z',
    updatedAt: '2025-03-02T18:00:00.123Z',
    notBefore: '2025-04-01T00:00:00.000Z',
    due: '2025-05-01T09:30:00.000Z',
    authorKind: 'imported',
  });
  expect((await loom.owner('work.history', { id: work.id })).items).toMatchObject([
    { text: 'Seen', author: 'ana', authorKind: 'imported', at: '2025-03-01T11:00:00.000Z' },
  ]);
  expect(await get('a-2')).toMatchObject({
    status: 'closed',
    result: 'Shipped',
    closedAt: '2025-03-05T00:00:00.000Z',
  });
});

test('edges that gate become links, and the others mentions', async () => {
  const { loom, bring, get } = await openBeads();
  const { warnings } = await bring(
    issue('child', { dependencies: [...childOf('epic', 'other'), ...waitsFor('gone')] }),
    issue('epic', { dependencies: waitsFor('child', 'first') }),
    issue('first', { dependencies: [{ depends_on_id: 'other', type: 'discovered-from' }] }),
    issue('other'),
  );

  expect(warnings).toEqual([
    expect.stringMatching(/child is part of other, but it has a parent/),
    expect.stringMatching(/child is blocked by gone, which is not in the source/),
    expect.stringMatching(/epic is blocked by child, which would make a cycle/),
  ]);
  expect((await get('child')).body).toBe('## Related\n\n- part of other\n- blocked by gone');
  expect((await get('first')).body).toContain('discovered from other');
  expect((await get('epic')).links.map(({ relation }) => relation)).toEqual(['blocked_by', 'contains']);
  expect(await readyIds(loom.owner)).toEqual(['first', 'other']);
});

test.each(['Blocks.', 'ｂｌｏｃｋｓ'])('an edge typed as %s gates', async (type) => {
  const { loom, bring } = await openBeads();
  await bring(issue('first'), issue('second', { dependencies: [{ depends_on_id: 'first', type }] }));
  expect(await readyIds(loom.owner)).toEqual(['first']);
});

test('blocked with no open blocker, and deferred with no date, are put on hold', async () => {
  const { bring, get } = await openBeads();
  await bring(
    issue('done', { status: 'closed' }),
    issue('stuck', { status: 'blocked', dependencies: waitsFor('done') }),
    issue('waiting', { status: 'blocked', dependencies: waitsFor('stuck') }),
    issue('someday', { status: 'deferred' }),
    issue('later', { status: 'deferred', defer_until: '2999-01-01T00:00:00Z' }),
  );
  const works = await Promise.all(['stuck', 'waiting', 'someday', 'later'].map(get));
  expect(works.map(({ whyNot = [] }) => whyNot.map(({ code }) => code))).toEqual([
    ['hold'],
    ['blocker'],
    ['hold'],
    ['not_before'],
  ]);
});

test('a bad line is named by number and never quoted, and the rest arrive', async () => {
  const { loom, path } = await openBeads();
  const lines = jsonLines(
    issue('a'),
    '{"password": hunter2',
    '',
    { id: 'b' },
    [],
    issue('c', { title: 'café' }),
  );
  const rest = jsonLines(
    { _type: 'memory' },
    issue('d', { status: 'tombstone' }),
    issue('e', { due_at: '01/02/2025' }),
  );
  writeFileSync(path, Buffer.from(lines + rest, 'latin1'));

  const report = await loom.owner('import.beads', { path });
  expect(report).toMatchObject({ created: 3, skipped: 5 });
  expect(report.warnings.map((warning) => /line (\d+)/.exec(warning)?.[1])).toEqual([
    '2',
    '4',
    '5',
    '6',
    '9',
  ]);
  expect(report.warnings.join()).not.toContain('hunter2');
});

test('a BOM, CRLF and a line separator inside a text change nothing', async () => {
  const { loom, path, bring } = await openBeads();
  const issues = [issue('a', { description: 'one\u2028two' }), issue('b')];
  await bring(...issues);
  writeFileSync(path, `\uFEFF${jsonLines(...issues).replaceAll('\n', '\r\n')}`);
  expect(await loom.owner('import.beads', { path })).toMatchObject({ unchanged: 2, warnings: [] });
});

test('both sides of a merge conflict are read, and the last line wins', async () => {
  const { bring, get } = await openBeads();
  const report = await bring(
    '<<<<<<< HEAD',
    issue('a'),
    issue('b'),
    '=======',
    issue('a', { title: 'Theirs' }),
    '>>>>>>> x',
  );
  expect(report).toMatchObject({ created: 2, skipped: 0 });
  expect((await get('a')).title).toBe('Theirs');
});

test('text past the limits of a card is kept as far as it fits, with a warning', async () => {
  const { bring, get } = await openBeads();
  const title = 'long '.repeat(1000).trim();
  const { warnings } = await bring(issue('a', { title, description: 'ñ'.repeat(limits.textBytes) }));
  const work = await get('a');
  expect(warnings).toEqual([expect.stringContaining('title'), expect.stringContaining('body')]);
  expect(work.body.startsWith(title)).toBe(true);
  expect(Buffer.byteLength(work.body)).toBeLessThanOrEqual(limits.textBytes);
});

test('a project folder leads to its backlog, with the tables of a backup', async () => {
  const loom = await openLoom();
  const path = scratchFolder({
    '.beads/backup/issues.jsonl': jsonLines(issue('a'), issue('b')),
    '.beads/backup/labels.jsonl': jsonLines({ issue_id: 'a', label: 'api' }),
    '.beads/backup/dependencies.jsonl': jsonLines({ issue_id: 'a', ...waitsFor('b')[0] }),
    '.beads/backup/comments.jsonl': jsonLines({ issue_id: 'a', author: 'ana', text: 'Seen' }),
  });
  await loom.owner('import.beads', { path });
  const work = await imported(loom.owner, 'a');
  expect(work).toMatchObject({ status: 'blocked', labels: ['api', 'open'] });
  expect((await loom.owner('work.history', { id: work.id })).items).toMatchObject([{ text: 'Seen' }]);
});

test('an empty export is pointed out, and terminal codes are no part of a text', async () => {
  const { bring, get } = await openBeads();
  expect((await bring()).warnings).toEqual([expect.stringContaining('empty')]);
  await bring(issue('a', { title: '\u001B[32mGreen\u001B[0m\0' }));
  expect((await get('a')).title).toBe('Green');
});

test('warnings are capped', async () => {
  const { bring } = await openBeads();
  const { warnings } = await bring(issue('a'), ...Array.from({ length: 150 }, () => 'x'));
  expect(warnings).toHaveLength(101);
  expect(warnings.at(-1)).toBe('And 50 more warnings.');
});

test('what is no backlog is refused with its cause', async () => {
  const { loom, path, write } = await openBeads();
  const refusalOf = async (given: string) => (await loom.owner.fails('import.beads', { path: given })).code;
  expect(await refusalOf('issues.jsonl')).toBe('invalid');
  expect(await refusalOf(join(path, 'missing'))).toBe('not_found');
  expect(await refusalOf(scratchFolder())).toBe('not_found');
  write('id,title');
  expect(await refusalOf(path)).toBe('invalid');
  truncateSync(path, limits.importBytes + 1);
  expect(await refusalOf(path)).toBe('too_large');
});
