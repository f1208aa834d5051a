import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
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

async function exported({ owner }) {
  return readFileSync((await owner('export.create', { path: scratchFolder() })).path, 'utf8');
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

  expect(await exported(fresh)).toBe(text);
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
  expect(await exported(fresh)).toBe(text);
});

test('a faulty export, or a loom in use, is refused by its cause and nothing changes', async () => {
  const { file, text } = await livedIn();
  const fresh = await openLoom();
  const before = await exported(fresh);
  const faults = [
    ['', /is empty/],
    ['{"id": "bd-1"}\n', /not an export/],
    [text.replace('{"telar":1}', '{"telar":2}'), /format 2/],
    [text.slice(0, text.lastIndexOf('{')), /cut short/],
    [text.slice(0, 30), /line 2, is not valid JSON/],
    [text.replace('"to":"rule-1"', '"to":"rule-7"'), /refers to rule-7/],
    [text.replace('"priority":2', '"priority":"high"'), /line \d+, has a wrong "card"/],
    [text.replace('"status":"active"', '"status":"closed"'), /gives person-1 a type or a status/],
    [text.replace('"version":2', '"version":3'), /revisions of person-1/],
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

test('the command asks for the PIN, prints or replaces an export, and overwrites nothing else', async () => {
  const { run, json, root } = await machineWithLoom();
  const withPin = { stdin: `${pin}\n` };
  await json(['work', 'start', 'Something']);
  expect((await run(['export'])).code).not.toBe(0);
  const { stdout } = await run(['export', '--pin-stdin'], withPin);
  writeFileSync(join(root, 'kept.jsonl'), '{"telar":1}\n');
  await json(['export', 'kept.jsonl', '--pin-stdin'], withPin);
  expect(readFileSync(join(root, 'kept.jsonl'), 'utf8')).toBe(stdout);
  expect((await run(['export', 'data/loom.db', '--pin-stdin'], withPin)).code).toBe(3);

  const other = await machineWithLoom();
  const report = await other.json(['import', 'telar', join(root, 'kept.jsonl'), '--pin-stdin'], withPin);
  expect(report).toEqual({ created: 2, updated: 0, unchanged: 0, skipped: 0, warnings: [] });
});
