import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { imported, readyIds } from './backlogs.ts';

function issue(number: number, fields: object = {}, repository = 'shop') {
  const url = `https://github.example/acme/${repository}/issues/${number}`;
  return { number, url, title: `Issue ${number}`, state: 'OPEN', ...fields };
}

async function openGitHub() {
  const loom = await openLoom();
  const path = join(scratchFolder(), 'issues.json');
  const bring = (...issues: unknown[]) => {
    writeFileSync(path, `${JSON.stringify(issues, null, 2)}\n`);
    return loom.owner('import.github', { path });
  };
  return { loom, path, bring, get: (id: string) => imported(loom.owner, id) };
}

test('an issue arrives with its labels, comments and reason', async () => {
  const { loom, bring, get } = await openGitHub();
  const report = await bring(
    issue(1, {
      body: 'One\r\nTwo',
      state: 'CLOSED',
      stateReason: 'NOT_PLANNED',
      closedAt: '2025-03-05T00:00:00Z',
      labels: [{ name: 'bug' }],
      comments: [{ author: null, body: 'Seen', createdAt: '2025-03-02T00:00:00Z' }],
    }),
    { number: 2 },
  );
  expect(report).toMatchObject({
    created: 1,
    skipped: 1,
    warnings: [expect.stringMatching(/Entry 2.*title/)],
  });
  const work = await get('#1');
  expect(work).toMatchObject({ status: 'closed', result: 'Closed as not planned', labels: ['bug'] });
  expect(work.body).toMatch(/^One\nTwo\n.*issues\/1$/s);
  expect((await loom.owner('work.history', { id: work.id })).items).toMatchObject([
    { author: 'ghost', text: 'Seen' },
  ]);
});

test('edges arrive from either end, as a list or as nodes', async () => {
  const { loom, bring } = await openGitHub();
  const { warnings } = await bring(
    issue(1, { subIssues: { nodes: [{ number: 2 }], totalCount: 1 } }),
    issue(2, { parent: issue(1), blocking: [issue(3)] }),
    issue(3, { parent: null }),
    issue(4, { blockedBy: { nodes: [issue(2), issue(2, {}, 'other')], totalCount: 2 } }),
  );
  expect(warnings).toEqual([expect.stringContaining('acme/other#2')]);
  expect(await readyIds(loom.owner)).toEqual(['#2']);
});

test('a field that an export was not asked for erases nothing, and repositories stay apart', async () => {
  const { bring } = await openGitHub();
  const closed = { state: 'CLOSED', stateReason: 'COMPLETED' };
  await bring(
    issue(1, { body: 'Brief', labels: [{ name: 'bug' }], blockedBy: [issue(2)] }),
    issue(2, closed),
  );
  expect(await bring({ number: 1, title: 'Issue 1' }, issue(2, { state: 'CLOSED' }))).toMatchObject({
    unchanged: 2,
  });
  expect(await bring(issue(1, {}, 'other'))).toMatchObject({ created: 1 });
});

test.each([
  ['', 'no JSON array'],
  ['{"number": 1, "title": "A"}', 'not a JSON array'],
  ['[{"number": 1, "title": "A"}, {"num', 'cut short after entry 1'],
  ['[{"number": 1, "title": "A"}, hunter2]', 'not valid JSON after entry 1'],
  ['[{"id": "a-1"}]', 'No entry'],
])('the file %j is refused with its cause', async (content, cause) => {
  const { loom, path } = await openGitHub();
  writeFileSync(path, content);
  expect(await loom.owner.fails('import.github', { path })).toMatchObject({
    code: 'invalid',
    message: expect.stringContaining(cause),
    hint: expect.stringContaining('gh issue list'),
  });
});
