import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRule, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { childOf, imported, issue, jsonLines, openBeads, readyIds, waitsFor } from './backlogs.ts';

const at = (day: number) => `2025-03-0${day}T10:00:00Z`;
const task = (id: number, fields = '', body = '') =>
  `---\nid: T-${id}\ntitle: Task ${id}\n${fields}\n---\n${body}`;
const onGitHub = (number: number, fields = {}, repository = 'shop') => ({
  number,
  url: `https://github.example/acme/${repository}/issues/${number}`,
  title: `Issue ${number}`,
  state: 'OPEN',
  createdAt: at(number),
  ...fields,
});

async function openGitHub() {
  const loom = await openLoom();
  const path = join(scratchFolder(), 'issues.json');
  const bring = (...entries: unknown[]) => {
    writeFileSync(path, JSON.stringify(entries));
    return loom.owner('import.github', { path });
  };
  return { loom, bring, get: (id: string) => imported(loom.owner, id) };
}

test('work is ready where bd ready lists it', async () => {
  const { loom, bring, get } = await openBeads();
  const waitsForChildren = (id: string, metadata = '{}') => [
    { depends_on_id: id, type: 'waits-for', metadata },
  ];
  await bring(
    issue('gate', { issue_type: 'gate', await_type: 'human' }),
    issue('gated', { dependencies: waitsFor('gate') }),
    issue('flagged', { pinned: true }),
    issue('pinned', { status: 'pinned' }),
    issue('hooked', { status: 'hooked' }),
    issue('wisp', { ephemeral: 1 }),
    issue('template', { is_template: true }),
    ...['message', 'agent', 'merge-request'].map((type) => issue(type, { issue_type: type })),
    issue('molecule', { issue_type: 'molecule' }),
    issue('step', { dependencies: childOf('molecule') }),
    issue('after-pinned', { dependencies: waitsFor('pinned') }),
    issue('spawner', { status: 'closed' }),
    issue('first', { status: 'closed', dependencies: childOf('spawner') }),
    issue('second', { pinned: 0, dependencies: childOf('spawner') }),
    issue('all', { dependencies: waitsForChildren('spawner') }),
    issue('any', { dependencies: waitsForChildren('spawner', '{"gate":"any-children"}') }),
    issue('childless', { dependencies: waitsForChildren('step') }),
  );
  expect(new Set(await readyIds(loom.owner))).toEqual(
    new Set(['step', 'after-pinned', 'second', 'any', 'childless']),
  );
  expect((await get('gate')).hold?.evidence).toContain('waits for a person');
});

test("only the owner's import lifts a hold, and none takes a rule from work", async () => {
  const { loom, agent, path, write, bring, get } = await openBeads();
  await bring(
    issue('gate', { issue_type: 'gate' }),
    issue('epic'),
    issue('part', { dependencies: childOf('epic') }),
  );
  const [epic, rule] = [(await get('epic')).id, await createRule(loom.owner)];
  await loom.owner('link.add', { from: epic, relation: 'governed_by', to: rule });
  for (const fields of [{ issue_type: 'task' }, { issue_type: 'gate', status: 'closed' }]) {
    write(issue('gate', fields));
    expect((await agent('import.beads', { path })).warnings).toEqual([expect.stringContaining('--owner')]);
    expect((await get('gate')).status).toBe('blocked');
  }
  const { warnings } = await bring(issue('gate', { status: 'closed' }), issue('part'));
  expect(warnings).toEqual([expect.stringContaining('has rules through it')]);
  expect((await get('gate')).status).toBe('closed');
  expect(await readyIds(loom.owner)).toEqual(['part']);
});

test.each(['this version', 'format 1'])('older data overwrites nothing that %s imported', async (version) => {
  const { loom, bring, get } = await openBeads();
  const older = issue('a', { title: 'Old', updated_at: at(2), dependencies: waitsFor('b') });
  const newer = issue('a', { title: 'New', status: 'closed', updated_at: at(3), closed_at: at(3) });
  await bring(older, issue('b'));
  await bring(newer, older);
  if (version === 'format 1')
    loom.store.connection.exec(`update imported set baseline = json_remove(baseline, '$.asOf')`);
  const report = await bring(older, issue('c', { dependencies: waitsFor('a') }));
  expect(report).toMatchObject({
    created: 1,
    unchanged: 1,
    warnings: [expect.stringContaining('newer data for a')],
  });
  expect(await get('a')).toMatchObject({ title: 'New', status: 'closed' });
  await bring({ ...newer, status: 'open', updated_at: at(4) });
  expect(await readyIds(loom.owner)).not.toContain('c');
});

test('an undated GitHub export reopens only what was reopened', async () => {
  const { bring, get } = await openGitHub();
  await bring(onGitHub(1, { state: 'CLOSED', stateReason: 'NOT_PLANNED', closedAt: at(3) }));
  await bring(onGitHub(1, { stateReason: '' }));
  expect(await get('#1')).toMatchObject({ status: 'closed', cancelled: true });
  await bring(onGitHub(1, { stateReason: 'REOPENED' }));
  expect((await get('#1')).status).toBe('pending');
});

test('a new prefix in beads gives the same items, even one that was retitled', async () => {
  const { loom, bring, get } = await openBeads();
  const backlog = (prefix: string, title: string) => [
    issue(`${prefix}-a1`, { title: 'Kept' }),
    issue(`${prefix}-web-b2`, { title, dependencies: waitsFor(`${prefix}-a1`, `${prefix}-c3`) }),
  ];
  await bring(...backlog('shop', 'Old'), issue('shop-c3'));
  expect(await bring(...backlog('my-store', 'New'))).toMatchObject({ created: 0, updated: 2, warnings: [] });
  expect(await get('my-store-web-b2')).toMatchObject({ id: 'work-2', title: 'New', whyNot: [{}, {}] });
  expect((await loom.owner('node.search', { query: 'my-store-a1' })).items).toMatchObject([{ id: 'work-1' }]);
  expect(await bring(issue('other-a1'))).toMatchObject({ created: 1 });
});

test('a renamed repository gives the same issues', async () => {
  const { bring } = await openGitHub();
  await bring(onGitHub(1), onGitHub(2));
  expect(await bring(onGitHub(1, {}, 'store'), onGitHub(2, { title: 'New' }, 'store'))).toMatchObject({
    created: 0,
  });
  expect(await bring(onGitHub(1, { createdAt: at(5) }, 'other'))).toMatchObject({ created: 1 });
});

test('the REST API gives the same issues as gh, without pull requests, and erases no link', async () => {
  const { loom, bring, get } = await openGitHub();
  await bring(onGitHub(1), onGitHub(2, { blockedBy: [onGitHub(3)] }), onGitHub(3));
  const rest = (number: number, fields = {}) => ({
    number,
    url: `https://api.github.example/repos/acme/shop/issues/${number}`,
    html_url: onGitHub(number).url,
    title: `Issue ${number}`,
    state: 'open',
    body: null,
    comments: 2,
    created_at: at(number),
    ...fields,
  });
  const report = await bring(
    [rest(1, { state: 'closed', state_reason: 'completed', closed_at: at(5) })],
    [rest(2, { parent_issue_url: rest(5).url }), rest(4, { pull_request: { url: '' } }), rest(5)],
  );
  expect(report).toMatchObject({ created: 1, skipped: 1 });
  expect(report.warnings).toEqual([
    expect.stringContaining('Pull requests'),
    expect.stringContaining('6 comments'),
  ]);
  expect(await get('#1')).toMatchObject({
    result: 'Closed as completed',
    closedAt: '2025-03-05T10:00:00.000Z',
  });
  expect(await readyIds(loom.owner)).toEqual(['#3']);
});

test('a hidden comment is left out, and a list that gh cut is named', async () => {
  const { loom, bring } = await openGitHub();
  const { warnings } = await bring(
    onGitHub(1, {
      comments: [{ body: 'Buy', isMinimized: true, minimizedReason: 'spam' }, { body: 'Seen' }],
    }),
    onGitHub(2, { comments: Array.from({ length: 100 }, () => ({ body: '+1' })) }),
    onGitHub(3, { blockedBy: { nodes: [], totalCount: 1 } }),
  );
  expect((await loom.owner('work.history', { id: 'work-1' })).items).toMatchObject([{ text: 'Seen' }]);
  expect(warnings.join('\n')).toMatch(/#2 .*"comments".*gh issue view 2[^]*#3 .*"blockedBy"[^]*hidden/);
});

test("Backlog.md: the root's settings are read, cancelled is cancelled, and a guess is named", async () => {
  const loom = await openLoom();
  const statuses = ['Ideas', 'QA', 'Shipped', 'Cancelled'];
  const project = scratchFolder({
    'backlog.config.yml': `backlog_directory: docs/plan\nstatuses: [${statuses.join(', ')}]`,
    ...Object.fromEntries(
      statuses.map((status, n) => [`docs/plan/tasks/${n}.md`, task(n, `status: ${status}`)]),
    ),
    'docs/plan/tasks/4.md': task(4, 'dependencies: [T-3]'),
  });
  for (const path of [project, join(project, 'docs/plan')]) {
    expect((await loom.owner('import.backlog', { path })).warnings).toEqual([
      expect.stringMatching(/"QA".*open work/),
      expect.stringMatching(/"Shipped".*done/),
    ]);
  }
  expect(await readyIds(loom.owner)).toEqual(['T-0', 'T-1']);
  expect(await imported(loom.owner, 'T-3')).toMatchObject({ status: 'closed', cancelled: true });
});

test('UTF-16 and no-break spaces give what the clean file gives', async () => {
  const { loom, path, bring } = await openBeads();
  const wide = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  await bring(issue('año'));
  writeFileSync(path, wide(jsonLines(issue('año'))));
  expect(await loom.owner('import.beads', { path })).toMatchObject({ unchanged: 1, warnings: [] });

  const clean = task(1, '', '## Acceptance Criteria\n- [ ] Fast\n## Definition of Done\n- [ ] Linted');
  const folder = scratchFolder({ 'tasks/1.md': clean, 'issues.json': wide(JSON.stringify([onGitHub(1)])) });
  await loom.owner('import.backlog', { path: folder });
  writeFileSync(
    join(folder, 'tasks/1.md'),
    wide(clean.replace(/## Def.*/, (line) => line.replaceAll(' ', '\u00A0'))),
  );
  expect(await loom.owner('import.backlog', { path: folder })).toMatchObject({ unchanged: 1, warnings: [] });
  expect(await loom.owner('import.github', { path: join(folder, 'issues.json') })).toMatchObject({
    created: 1,
  });
});

test('the import points at the lines that still send agents to bd', async () => {
  const { path, bring } = await openBeads();
  writeFileSync(
    join(dirname(path), 'AGENTS.md'),
    '# Work\nUse **bd** for tasks.\n`bd ready`\nSee bd-12.\nRun bd sync\n',
  );
  expect((await bring(issue('a'))).warnings).toEqual([expect.stringMatching(/AGENTS\.md .*lines 2-3, 5\./)]);
});

test("a day is the owner's day, and an item is known again in another zone", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const { loom, bring, get } = await openBeads();
  const fields = {
    created_at: '2025-03-01',
    due_at: '2025-12-30',
    comments: [{ text: 'Hi', created_at: '2025-03-02' }],
  };
  vi.stubEnv('TZ', 'UTC');
  await bring(issue('a', fields));
  vi.stubEnv('TZ', 'America/Los_Angeles');
  expect(await bring(issue('a', { ...fields, title: 'New' }))).toMatchObject({ created: 0 });
  expect((await get('a')).due).toBe('2025-12-30T08:00:00.000Z');
  expect((await loom.owner('work.history', { id: 'work-1' })).items).toHaveLength(1);
});

test('the comments of one item arrive in slices, each once even if the import is cut', async () => {
  const { loom, path, write } = await openBeads();
  write(issue('a', { comments: Array.from({ length: 5000 }, (_, n) => ({ text: `Comment ${n}` })) }));
  const lines = () => loom.store.connection.prepare('select count(*) from log').pluck().get();
  let restarted: Promise<void> | undefined;
  loom.dispatcher.events.subscribe((event) => {
    if (event.type === 'progress' && lines() > 0) restarted ??= loom.restart();
  });
  await loom.owner.fails('import.beads', { path });
  await restarted;
  expect(lines()).toBeLessThan(5000);
  expect(await readyIds(loom.owner)).toEqual([]);
  await loom.owner('import.beads', { path });
  expect(lines()).toBe(5000);
});

test('a status is known by its words, however it was typed', async () => {
  const beads = await openBeads();
  await beads.bring(issue('a', { status: 'Closed.' }), issue('b', { status: 'ｄｅｆｅｒｒｅｄ' }));
  expect([(await beads.get('a')).status, (await beads.get('b')).status]).toEqual(['closed', 'blocked']);
  const gitHub = await openGitHub();
  await gitHub.bring(onGitHub(1, { state: 'OPEN.' }));
  expect((await gitHub.get('#1')).status).toBe('pending');
});
