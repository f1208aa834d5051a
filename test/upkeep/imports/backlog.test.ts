import { expect, test } from 'vitest';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { imported, readyIds } from './backlogs.ts';

const task = (id: string, fields = '', body = '') =>
  `---\nid: ${id}\ntitle: Task ${id}\n${fields}\n---\n${body}`;

async function bring(files: Record<string, string | Buffer>) {
  const loom = await openLoom();
  const path = scratchFolder(files);
  const report = await loom.owner('import.backlog', { path });
  return { loom, path, report, get: (id: string) => imported(loom.owner, id) };
}

test('a task arrives with its sections, criteria, comments and summary', async () => {
  const fields =
    "status: Done\npriority: High\nlabels: [api]\nassignee:\n  - @ana\ncreated_date: '2025-03-01 10:00'";
  const body = `## Description
<!-- SECTION:DESCRIPTION:BEGIN -->
Brief
## Comments
Still the brief
<!-- SECTION:DESCRIPTION:END -->
## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 Fast
- [ ] #2 Safe
<!-- AC:END -->
## Implementation Plan
Plan
## Comments
<!-- COMMENTS:BEGIN -->
author: @bea
created: 2025-03-02 09:00
---
Seen
---
<!-- COMMENTS:END -->
## Final Summary
Shipped`;
  const { loom, get } = await bring({
    'backlog/tasks/task-1 - A.md': `\uFEFF${task('TASK-1', fields, body)
      .replaceAll(/(?<=---)\n/g, ' \n')
      .replaceAll('\n', '\r\n')}`,
  });
  const work = await get('TASK-1');
  expect(work).toMatchObject({
    status: 'closed',
    result: 'Shipped',
    priority: 1,
    labels: ['api'],
    criteria: ['Fast', 'Safe'],
    met: [1],
    createdAt: '2025-03-01T10:00:00.000Z',
    body: 'Brief\n## Comments\nStill the brief\n\n## Implementation Plan\n\nPlan\n\n## Details\n\n- Assignee: @ana',
  });
  expect((await loom.owner('work.history', { id: work.id })).items).toMatchObject([
    { author: '@bea', text: 'Seen', at: '2025-03-02T09:00:00.000Z' },
  ]);
});

test('an id that an archived task also had stands for the live one', async () => {
  const { loom, path, report, get } = await bring({
    'archive/tasks/task-1 - Old.md': task('TASK-1', 'status: Done'),
    'tasks/task-1 - New.md': task('TASK-1', 'status: To Do'),
    'tasks/task-2 - Next.md': task('TASK-2', 'dependencies: [TASK-1]'),
  });
  expect(report).toMatchObject({
    created: 2,
    skipped: 1,
    warnings: [expect.stringMatching(/TASK-1.*archived/)],
  });
  expect((await get('TASK-2')).whyNot).toMatchObject([{ code: 'blocker', node: (await get('TASK-1')).id }]);
  expect(await loom.owner('import.backlog', { path })).toEqual({ ...report, created: 0, unchanged: 2 });
});

test('ids match in any case, with or without their prefix and leading zeros', async () => {
  const { loom, report } = await bring({
    '.backlog/config.yml': 'task_prefix: shop\nstatuses: [Idea, Hecho]',
    '.backlog/tasks/a.md': task('SHOP-004'),
    '.backlog/tasks/b.md': task('SHOP-4.10'),
    '.backlog/tasks/c.md': task('SHOP-4.1', 'parent_task_id: shop-4\ndependencies: [4.10]'),
    '.backlog/tasks/d.md': task('SHOP-5', 'status: Hecho'),
  });
  expect(report.warnings).toEqual([]);
  expect(await readyIds(loom.owner)).toEqual(['SHOP-4.10']);
});

test('a broken file is named, and hides no other', async () => {
  const { report, get } = await bring({
    'tasks/readme.md': 'About tasks',
    'tasks/task-1 - A.md': '---\nid: task-1\ntitle: Fix: this\nassignee: [@ana, @bea]\n---\n',
    'tasks/task-2 - B.md': '---\nid: task-2\n',
    'tasks/task-3 - C.md': Buffer.from([0xff, 0, 1]),
    'tasks/task-4 - D.md': task('TASK-1'),
  });
  expect(report).toMatchObject({ created: 1, skipped: 3 });
  expect(report.warnings.map((warning) => /task-\d/.exec(warning)?.[0])).toEqual([
    'task-2',
    'task-3',
    'task-4',
  ]);
  expect(await get('task-1')).toMatchObject({
    title: 'Fix: this',
    body: expect.stringContaining('@ana, @bea'),
  });
});
