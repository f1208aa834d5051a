import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { rewriteIfDue } from '#core/vault/redaction/traces.ts';
import { openShop } from '#test/guard/shop.ts';
import { createRule, done, idsOf, pin, type TestLoom, openLoom } from '#test/support/loom.ts';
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
  const question = await agent('question.ask', {
    work,
    question: text,
    ground: 'direction',
    options: [text, 'No'],
  });
  await loom.owner('question.answer', { id: question.id, answer: text });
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

test('what was stored while the vault was locked goes at the next opening, from any table and from backups', async () => {
  const { loom, owner, agent, work } = await stockedLoom();
  await owner('secret.put', { name: 'WORD_PASSWORD', value: 'postgres' });
  await owner('vault.lock');
  const issued = `ghp_${'a1B2'.repeat(9)}`;
  await agent('work.log', { id: work, text: `Basic ${btoa(token)} is ${token}, on postgres, or ${issued}` });
  expect(filesHolding(loom.home, issued)).toEqual([]);
  loom.store.connection.exec(
    'create table later (a text, b int, words text, primary key (a, b)) without rowid',
  );
  loom.store.connection.prepare(`insert into later values ('x', 1, ?)`).run(token);
  await owner('backup.create');

  expect((await owner('vault.open', { pin })).warnings).toEqual([expect.stringContaining(work)]);
  expect([...filesHolding(loom.home, token), ...filesHolding(loom.home, btoa(token))]).toEqual([]);
  expect((await owner('work.history', { id: work })).items.at(-1)?.text).toContain('on postgres');
  expect((await owner('vault.open', { pin })).warnings).toEqual([]);
});

test.each(['secret.put', 'secret.import', 'secret.remove'] as const)(
  '%s redacts the value that it ends',
  async (operation) => {
    const { loom, owner, agent, work } = await stockedLoom();
    await agent('work.log', { id: work, text: leak });
    await owner('secret.put', { name: 'LEAK', value: leak });
    const inputs = {
      'secret.put': { name: 'LEAK', value: 'rotated since' },
      'secret.import': { path: join(scratchFolder({ '.env': 'LEAK=rotated since' }), '.env') },
      'secret.remove': { name: 'LEAK' },
    };
    await owner(operation, inputs[operation]);
    await expectSound(loom);
  },
);

test("backups are redacted wherever they are kept, and keep their dates; another loom's is left alone", async () => {
  const [{ loom, owner, agent, work }, other] = [await stockedLoom(), await stockedLoom()];
  const folder = scratchFolder();
  await agent('work.log', { id: work, text: leak });
  await other.agent('work.log', { id: other.work, text: leak });
  await owner('backup.create');
  await owner('backup.folder', { path: folder });
  await other.owner('backup.create', { path: join(folder, 'other.db') });
  const dates = async () => (await owner('backup.list')).items.map(({ at }) => at.slice(0, 21));
  const before = await dates();

  expect(await owner('vault.redact', { value: leak })).toMatchObject({ backups: 2, warnings: [] });
  await expectSound(loom);
  expect(filesHolding(folder, 'zq7leaked')).toEqual(['other.db']);
  expect(await dates()).toEqual(before);
});

test('a large loom is redacted without being rewritten, until its core stops', async () => {
  const { loom, owner, agent, work } = await stockedLoom();
  loom.store.connection.exec('create table bulk as select zeroblob(9000000) as bytes');
  for (let line = 0; line < 40; line++) await agent('work.log', { id: work, text: `${line} ${leak}` });
  expect((await owner('vault.redact', { value: leak })).warnings).toEqual([
    expect.stringContaining('next stops'),
  ]);
  loom.store.connection.exec('drop table bulk');
  rewriteIfDue(loom.store);
  expect(loom.store.connection.pragma('page_count', { simple: true })).toBeLessThan(500);
  await expectSound(loom);
});

test('redaction shows what it would change, and leaves every limit in force', async () => {
  const { loom, folder, project, database, ask, startOnProduction } = await openShop();
  const { owner } = loom;
  const host = 'db.shop.test';
  const { work, approve } = await startOnProduction();
  await approve([`psql -h ${host}`], { always: true });
  await owner('work.log', { id: work, kind: 'note', text: `On ${host}` });
  const rule = await createRule(owner, { check: `ping ${host}`, paths: [`${host}/**`] });
  await owner('policy.set', { project, private: [`**/${host}.pem`] });
  await owner('vault.open', { pin });
  await owner('secret.import', { path: join(scratchFolder({ '.env': `DB_HOST=${host}` }), '.env') });
  const limits = () =>
    Promise.all([
      owner('node.get', { id: database }),
      owner('node.get', { id: rule }),
      owner('policy.get', { project }),
    ]);
  const lastLine = async () => (await owner('work.history', { id: work })).items.at(-1)?.text;
  const before = await limits();

  const preview = await owner('secret.redact', { name: 'DB_HOST', dryRun: true });
  expect(preview).toMatchObject({ nodes: [work], kept: expect.arrayContaining([database, rule]) });
  expect(await lastLine()).toBe(`On ${host}`);
  expect(await owner('secret.redact', { name: 'DB_HOST' })).toEqual({ ...preview, dryRun: false });
  await owner('vault.redact', { value: folder });
  expect(await lastLine()).toBe('On ••••••••••••');
  expect(await limits()).toEqual(before);
  expect(await ask(`ssh ${host}`)).toEqual(['approval_required']);
});

test('a secret in a check goes from earlier revisions once the check no longer has it', async () => {
  const { loom, owner } = await stockedLoom();
  const id = await createRule(owner, { check: `curl -u ${leak}` });
  expect((await owner('vault.redact', { value: leak })).kept).toEqual([id]);
  await owner('node.update', { id, version: 1, check: 'curl -n' });
  expect(await owner('vault.redact', { value: leak })).toMatchObject({ nodes: [id], kept: [] });
  await expectSound(loom);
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

test('secrets that equal settings neither blind the guard nor break the queue', async () => {
  const { loom, folder, database, ask, startOnProduction } = await openShop();
  await loom.owner('vault.open', { pin });
  for (const [position, value] of ['production', 'db.shop.test', 'pending', 'approved', folder].entries())
    await loom.owner('secret.put', { name: `SECRET_${position}`, value });
  const edited = await loom.owner('node.update', { id: database, version: 1, body: 'In production' });
  expect(edited).toMatchObject({ body: 'In ••••••••••', environment: 'production', hosts: ['db.shop.test'] });
  const { approve } = await startOnProduction();
  expect(await ask('psql -h db.shop.test')).toEqual(['approval_required']);
  await approve(['psql -h db.shop.test']);
  expect(await ask('psql -h db.shop.test')).toEqual([]);
});

test("a session's name leaves a long journal in slices, and the chain verifies after each", async () => {
  const loom = await openLoom();
  const { owner } = loom;
  const telling = loom.agent(`session ${leak}`);
  const { id } = (await telling('work.start', { title: 'Work' })).work;
  await Promise.all(Array.from({ length: 2500 }, () => telling('work.log', { id, text: 'Going on' })));
  const count = (where) =>
    loom.store.connection.prepare(`select count(*) from journal where ${where}`).pluck().get();
  const named = () => count(`session like '%zq7leaked%'`);
  const all = named();

  // A core that stops midway leaves a sound chain, and the name where the next redaction finds it.
  const interrupted = owner.fails('vault.redact', { value: leak });
  while (named() === all) await setImmediate();
  await loom.dispatcher.drain();
  expect((await interrupted).code).toBe('unreachable');
  expect(named()).toBeGreaterThan(0);
  await loom.restart();
  expect(await owner('audit.verify')).toMatchObject({ ok: true });

  loom.store.connection.exec(`update journal set operation = 'forged' where seq = 2200`);
  await owner('vault.redact', { value: leak });
  expect(count(`session like '%zq7leaked%' or length(hash) != 64`)).toBe(0);
  expect(await owner('audit.verify')).toMatchObject({ ok: false, brokenAt: 2200 });
});
