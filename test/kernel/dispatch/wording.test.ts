import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '#db/open.ts';
import { query } from '#db/query.ts';
import { storedWording } from '#shared/messages/stored.ts';
import { createWork, openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

test('the owner gets the key and values of a failure and of a log line, and an agent only the words', async () => {
  const { owner, agent } = await openLoom();
  const failure = await agent().fails('node.get', { id: 'work-9' });
  expect(failure).toEqual({ code: 'not_found', message: 'There is no work-9.', hint: expect.any(String) });
  const wording = { key: 'kernel.notFound', values: { id: 'work-9' } };
  expect(await owner.fails('node.get', { id: 'work-9' })).toEqual({ ...failure, wording });

  const id = await createWork(owner);
  await agent()('work.claim', { id });
  await owner('work.release', { id });
  expect(JSON.stringify(await owner('work.history', { id }))).toContain('"key":"log.takenBack"');
  expect(JSON.stringify(await agent()('work.history', { id }))).not.toMatch(/wording/i);
});

test('the values of a stored refusal are masked and redacted as its words are, whatever they are called', async () => {
  const { owner, agent, store } = await openLoom();
  const [known, leaked] = ['known-s3cret-value-1', 'leaked-s3cret-value-2'];
  await owner('vault.open', { pin });
  await owner('secret.put', { name: 'TOKEN', value: known });
  for (const value of [known, leaked]) await agent().fails('work.claim', { id: value });
  await owner('vault.redact', { value: leaked });

  const stored = store.all(query.selectFrom('refusals').select('reasons')).map(({ reasons }) => reasons);
  expect(stored).toEqual([
    expect.stringContaining('kernel.notFound'),
    expect.stringContaining('kernel.notFound'),
  ]);
  expect(stored.join()).not.toContain('s3cret');
});

test('a wording that no longer says what its text says is dropped', () => {
  const wording = { key: 'kernel.notFound', values: { id: 'work-1' } };
  expect(storedWording('There is no work-1.', wording)).toEqual(wording);
  expect(storedWording('There is •••.', wording)).toBeUndefined();
});

test("the lines that format 1 stored in Telar's words get their keys", () => {
  const file = join(scratchFolder(), 'loom.db');
  copyFileSync(join(import.meta.dirname, '../../fixtures/format-1/loom.db'), file);
  const store = openStore(file);
  const lines = store.all(query.selectFrom('log').selectAll());
  store.close();
  const keyed = lines.filter(({ wording }) => wording !== null);
  expect(keyed.length).toBeGreaterThan(0);
  expect(keyed.filter(({ text, wording }) => !storedWording(text, wording))).toEqual([]);
  expect(lines.filter(({ kind, wording }) => kind === 'started' && wording === null)).toEqual([]);
});
