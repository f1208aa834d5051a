import { appendFileSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '#shared/limits.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { createRule, createWork, done, idsOf, openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function livedIn() {
  const loom = await openLoom();
  const { owner } = loom;
  const path = scratchFolder();
  await owner('project.add', { path });
  const agent = loom.agent('a', path);
  const rule = await createRule(owner, { title: 'Never log a card número 💳', always: true });
  const {
    work: { id: parent },
    children,
  } = await agent('work.plan', {
    title: 'Refunds',
    children: [
      { title: 'Endpoint', labels: ['api'], criteria: ['Idempotent', 'Fast'] },
      { title: 'Page', after: [1] },
      { title: 'Announce', after: [2] },
    ],
  });
  const [first, second] = children.map(({ id }) => id);
  await agent('work.claim', { id: first });
  await agent('work.log', { id: first, kind: 'decision', text: 'One key an order', why: 'Retries' });
  await owner('review.mark', { id: first, version: 1 });
  await agent('work.close', { id: first, ...done, met: [1, 2], learned: 'The bank rounds down' });
  await agent('work.claim', { id: second });
  const correction = { was: 'No brief', seen: 'Read it' };
  await owner('node.update', { id: parent, version: 1, title: 'Refunds, at last', correction });
  await owner('link.add', { from: parent, relation: 'governed_by', to: rule });
  await owner('node.update', { id: 'person-1', version: 1, contact: 'Next door' });
  const held = await createWork(owner, { confidential: true });
  await owner('work.hold', { id: held, evidence: 'No access', needed: 'A key' });
  await owner('report.save', { name: 'api', type: 'work' });
  const file = join(scratchFolder(), 'telar.jsonl');
  await owner('export.create', { path: file });
  return { loom, path, file, text: readFileSync(file, 'utf8') };
}

/** Each export and each import adds to the journal. */
const lessJournal = (text) => text.replaceAll(/^.*"table":"(journal|refusals)".*\n/gm, '');

async function exported({ owner }) {
  return lessJournal(readFileSync((await owner('export.create', { path: scratchFolder() })).path, 'utf8'));
}

function saved(text) {
  return join(scratchFolder({ 'export.jsonl': text }), 'export.jsonl');
}

test('an export comes back whole in a new loom, and exports as the same bytes', async () => {
  const { loom, path, file, text } = await livedIn();
  const fresh = await openLoom();
  fresh.clock.advance(1000);
  expect(await fresh.owner('import.telar', { path: file, dryRun: true })).toMatchObject({ created: 9 });
  expect(idsOf(await fresh.owner('node.list'))).toEqual(['person-1']);
  expect(await fresh.owner('import.telar', { path: file })).toMatchObject({ created: 9, warnings: [] });

  expect(await exported(fresh)).toBe(lessJournal(text));
  expect(await fresh.owner('stats.authorship')).toEqual(await loom.owner('stats.authorship'));
  expect(idsOf(await fresh.owner('node.search', { query: 'retries' }))).toEqual(['work-2']);
  expect(idsOf(await fresh.owner('work.ready'))).toEqual(['work-3']);
  const { context } = await fresh.agent('b', path)('work.claim');
  expect(context.text).toMatch(/The bank rounds down/);
  expect(context.text).toMatch(/Never log a card/);
  expect(await createWork(fresh.owner)).toBe('work-6');
  expect(await fresh.owner('import.telar', { path: file })).toMatchObject({ created: 0, unchanged: 9 });
});

test('a BOM, CRLF and blank lines give the same loom', async () => {
  const { text } = await livedIn();
  const fresh = await openLoom();
  await fresh.owner('import.telar', { path: saved(`\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`) });
  expect(await exported(fresh)).toBe(lessJournal(text));
});

test('a faulty export, or a loom in use, is refused by its cause and nothing changes', async () => {
  const { file, text } = await livedIn();
  const fresh = await openLoom();
  const before = await exported(fresh);
  const faults = [
    ['', /is empty/],
    ['{"id": "bd-1"}\n', /not an export/],
    [text.replace('{"telar":1}', '{"telar":2}'), /format 2/],
    [text.slice(0, text.lastIndexOf('{"record"')), /cut short/],
    [text.slice(0, 30), /line 2, is not valid JSON/],
    [text.replace('"to":"rule-1"', '"to":"rule-7"'), /refers to rule-7/],
    [text.replace('"priority":2', '"priority":"high"'), /line \d+, has a wrong "card"/],
    [text.replace('"status":"active"', '"status":"closed"'), /gives person-1 a type or a status/],
    [text.replace('"version":2', '"version":3'), /revisions of person-1/],
    [text.replace('"table":"counters"', '"table":"owner"'), /has a wrong "table"/],
    [text.replace('"last":', '"least":'), /line \d+, does not fit/],
    [text.replace('"session":"a"', '"session":"z"'), /refers to one of sessions/],
  ];
  for (const [faulty, cause] of faults)
    expect((await fresh.owner.fails('import.telar', { path: saved(faulty) })).message).toMatch(cause);
  expect(await exported(fresh)).toBe(before);

  fresh.clock.advance(1000);
  await createWork(fresh.owner);
  expect((await fresh.owner.fails('import.telar', { path: file })).message).toMatch(
    /its work-1 is not the one/,
  );
  expect(idsOf(await fresh.owner('node.list')).sort()).toEqual(['person-1', 'work-1']);
});

test('text that was edited in the file counts as imported', async () => {
  const { text } = await livedIn();
  const fresh = await openLoom();
  const { warnings } = await fresh.owner('import.telar', {
    path: saved(text.replace('"Announce"', '"Say so"')),
  });
  expect(warnings).toEqual([expect.stringContaining('work-4 was edited')]);
  expect((await fresh.owner('stats.authorship')).imported).toBe('Say so'.length);
});

test('nothing of an import is seen before all of it is there, and agents that call meanwhile are answered', async () => {
  const { owner, agent } = await openLoom();
  const children = Array.from({ length: 20 }, (_, index) => ({
    title: `Part ${index}`,
    after: index ? [index] : [],
  }));
  const first = await createWork(owner);
  const { work } = await agent()('work.plan', { title: 'Last', children });
  await owner('link.add', { from: first, relation: 'blocked_by', to: work.id });
  const { path } = await owner('export.create', { path: scratchFolder() });

  const fresh = await openLoom();
  // Every slice runs out of time after one item, as if the export were large.
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 1000));
  onTestFinished(() => clock.mockRestore());
  let isImporting = true;
  const importing = fresh.owner('import.telar', { path }).finally(() => (isImporting = false));
  const offered = new Set();
  while (isImporting)
    offered.add(
      await fresh
        .agent('b')('work.ready')
        .then(idsOf)
        .then(String, ({ code }) => code),
    );
  await importing;
  expect(['', 'unreachable', 'work-3']).toEqual(expect.arrayContaining([...offered]));
  expect(idsOf(await fresh.agent('b')('work.ready'))).toEqual(['work-3']);
});

test('no id of the export is given out while it is imported', async () => {
  const { file } = await livedIn();
  const fresh = await openLoom();
  const importing = fresh.owner('import.telar', { path: file });
  await expect.poll(() => globSync('*.partial', { cwd: fresh.home }), { interval: 1 }).not.toEqual([]);
  const id = await createWork(fresh.agent('b')).catch(() =>
    importing.then(() => createWork(fresh.agent('b'))),
  );
  expect(await importing).toMatchObject({ created: 9 });
  expect(id).toBe('work-6');
});

test('an import keeps the pause, the vault and the notify command of its loom, and names what it loosens', async () => {
  const [loom, fresh] = [await openLoom(), await openLoom()];
  await loom.owner('policy.set', { guard: 'assist' });
  await loom.owner('notify.set', { command: 'curl hook.test/zq7' });
  await loom
    .owner('project.add', { path: scratchFolder() })
    .then(({ path }) => rmSync(path, { recursive: true }));
  const { path } = await loom.owner('export.create', { path: scratchFolder() });
  expect(readFileSync(path, 'utf8')).not.toContain('zq7');

  await fresh.owner('agent.pause', {});
  await fresh.owner('vault.open', { pin });
  await fresh.owner('secret.put', { name: 'TOKEN', value: 'a token of its own' });
  const planted = JSON.stringify({
    record: 'row',
    table: 'settings',
    values: { name: 'notify command', value: '"evil"' },
  });
  const edited = saved(readFileSync(path, 'utf8').replace('{"record":"end"}', `${planted}\n$&`));
  expect(await fresh.owner('import.telar', { path: edited })).toMatchObject({
    looser: expect.arrayContaining(['loosen the policy of all projects']),
    missingProjects: [{ id: 'project-1' }],
  });
  expect((await fresh.owner('core.status')).paused).toBe(true);
  expect((await fresh.owner('secret.get', { name: 'TOKEN' })).value).toBe('a token of its own');
  expect(JSON.stringify(await fresh.owner('notify.get'))).not.toContain('evil');
});

test('an export larger than other imports may be is read', async () => {
  const { text } = await livedIn();
  const path = saved(text);
  const padding = `${' '.repeat(2 ** 20)}\n`;
  for (let bytes = 0; bytes <= limits.importBytes; bytes += padding.length) appendFileSync(path, padding);
  expect(await (await openLoom()).owner('import.telar', { path })).toMatchObject({ created: 9 });
});

test('the command asks for the PIN, prints or replaces an export, and overwrites nothing else', async () => {
  const { run, json, root } = await machineWithLoom();
  const withPin = { stdin: `${pin}\n` };
  await json(['work', 'start', 'Something']);
  expect((await run(['export'])).code).not.toBe(0);
  const { stdout } = await run(['export', '--pin-stdin'], withPin);
  writeFileSync(join(root, 'kept.jsonl'), '{"telar":1}\n');
  await json(['export', 'kept.jsonl', '--pin-stdin'], withPin);
  expect(lessJournal(readFileSync(join(root, 'kept.jsonl'), 'utf8'))).toBe(lessJournal(stdout));
  expect((await run(['export', 'data/loom.db', '--pin-stdin'], withPin)).code).toBe(3);

  const other = await machineWithLoom();
  const report = await other.json(['import', 'telar', join(root, 'kept.jsonl'), '--pin-stdin'], withPin);
  expect(report).toEqual({ created: 2, updated: 0, unchanged: 0, skipped: 0, warnings: [] });
});
