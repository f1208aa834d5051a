import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openShop } from '#test/guard/shop.ts';
import { done, idsOf, pin, type TestLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { filesHolding, stockedLoom, token } from '#test/vault/stocked.ts';

const leak = 'zq7leaked"\\tokenx9';
/** What the search index, and every escaped form, would still hold of it. */
const traces = ['zq7leaked', 'tokenx9'];
const blotted = '•'.repeat(leak.length);

async function writeEverywhere({
  loom,
  agent,
  work,
  resource,
  folder,
}: Awaited<ReturnType<typeof stockedLoom>>) {
  const text = `Used ${leak} 🔑 here`;
  const links = [{ relation: 'uses' as const, to: resource }];
  const card = { type: 'work' as const, title: text, body: text, labels: [leak], criteria: [text], links };
  const { id } = await agent('node.create', card, 'kept for a retry');
  await loom.owner('node.update', {
    id,
    version: 1,
    body: `${text}, said the owner`,
    correction: { was: text, seen: text },
  });
  await agent('node.create', {
    type: 'resource',
    title: 'Host',
    state: leak,
    access: JSON.stringify({ leak }),
  });
  await agent('work.log', { id: work, kind: 'decision', text: JSON.stringify({ [leak]: 1 }), why: text });
  await agent('work.hold', { id, evidence: text, needed: text });
  await agent('question.ask', { work, question: text, ground: 'direction', options: [text, 'No'] });
  await agent('approval.request', {
    work,
    destination: resource,
    summary: text,
    actions: [{ command: `echo '${leak}'`, why: text }],
  });
  await agent('guard.check', { command: `git push --force '${leak}'`, callId: 'kept too' });
  const { run = '' } = await agent('command.begin', { argv: ['echo', leak], step: 'one' });
  await agent('command.end', { run, exitCode: 0, stdout: text });
  const issue = { id: 'bd-1', title: text, status: 'open', comments: [{ author: 'x', text }] };
  await loom.owner('import.beads', {
    path: join(scratchFolder({ 'issues.jsonl': JSON.stringify(issue) }), 'issues.jsonl'),
  });
  await agent('work.close', { id: work, ...done, result: text, learned: text });
  return { id, folder };
}

async function expectSound({ owner, store, home }: TestLoom) {
  for (const trace of traces) {
    expect(filesHolding(home, trace)).toEqual([]);
    expect((await owner('node.search', { query: trace })).items).toEqual([]);
  }
  expect(await owner('audit.verify')).toMatchObject({ ok: true });
  expect(store.connection.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(store.connection.pragma('foreign_key_check')).toEqual([]);
}

test('while the vault is open, no write stores a known value', async () => {
  const stocked = await stockedLoom();
  await stocked.owner('secret.put', { name: 'LEAK', value: leak });
  await stocked.owner('secret.put', { name: 'LEAK', value: 'rotated since' });
  const { id } = await writeEverywhere(stocked);
  expect((await stocked.owner('node.get', { id })).title).toBe(`Used ${blotted} 🔑 here`);
  await expectSound(stocked.loom);
});

test('redaction reaches every table, the index, the log and free pages, and moves no count', async () => {
  const stocked = await stockedLoom();
  const { loom, owner } = stocked;
  const { id } = await writeEverywhere(stocked);
  await loom.agent(`session ${leak}`)('work.start', { title: 'Under a telling name' });
  loom.store.connection.exec('create table added_later (words text, more any) strict');
  loom.store.connection
    .prepare('insert into added_later values (?, ?)')
    .run(leak, JSON.stringify([encodeURIComponent(leak)]));
  const shares = await owner('stats.authorship');
  expect(filesHolding(loom.home, 'zq7leaked')).not.toEqual([]);

  expect(await owner('vault.redact', { value: leak })).toMatchObject({
    nodes: expect.arrayContaining([id]),
    warnings: [],
  });
  await expectSound(loom);
  expect(await owner('stats.authorship')).toEqual(shares);
  expect(idsOf(await owner('node.search', { query: 'said owner' }))).toEqual([id]);
  expect((await owner('node.get', { id })).body).toBe(`Used ${blotted} 🔑 here, said the owner`);
  expect(
    loom.store.connection.prepare(`select 1 from journal where operation = 'vault.redact'`).all(),
  ).toHaveLength(1);
  expect((await owner('vault.redact', { value: leak })).places).toBe(0);
});

test('a secret pasted while the vault was locked is redacted by its name', async () => {
  const { loom, owner, agent, work } = await stockedLoom();
  await owner('vault.lock');
  await agent('work.log', { id: work, text: `Basic ${btoa(token)} is ${token}` });
  await owner('vault.open', { pin });
  expect(await owner('secret.redact', { name: 'TOKEN' })).toMatchObject({ nodes: [work] });
  expect([...filesHolding(loom.home, token), ...filesHolding(loom.home, btoa(token))]).toEqual([]);
});

test('redaction does not mend a journal that was tampered with', async () => {
  const { loom, owner } = await stockedLoom();
  await loom.agent('leaked-name')('work.start', { title: 'T' });
  await owner('vault.lock');
  loom.store.connection.exec(`update journal set at = 1 where operation = 'vault.lock'`);
  await owner('vault.redact', { value: 'leaked-name' });
  expect(await owner('audit.verify')).toMatchObject({ ok: false });
});

test.each(['resource', 'work-1', 'priority'])("Telar's own word %s is not redacted", async (value) => {
  const { owner, work } = await stockedLoom();
  await owner('work.log', { id: work, kind: 'note', text: value });
  expect((await owner.fails('vault.redact', { value })).message).toContain("Telar's own words");
  expect((await owner('work.history', { id: work })).items.at(-1)?.text).toBe(value);
});

test('settings that were imported as secrets neither blind the guard nor break the queue', async () => {
  const { loom, folder, database, ask, startOnProduction } = await openShop();
  await loom.owner('vault.open', { pin });
  for (const [position, value] of ['production', 'db.shop.test', 'pending', 'approved', folder].entries())
    await loom.owner('secret.put', { name: `SETTING_${position}`, value });
  const edited = await loom.owner('node.update', { id: database, version: 1, body: 'In production' });
  expect(edited).toMatchObject({ body: 'In ••••••••••', environment: 'production', hosts: ['db.shop.test'] });
  const { approve } = await startOnProduction();
  expect(await ask('psql -h db.shop.test')).toEqual(['approval_required']);
  await approve(['psql -h db.shop.test']);
  expect(await ask('psql -h db.shop.test')).toEqual([]);
});
