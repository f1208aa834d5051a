import Database from 'better-sqlite3';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { groupCommit } from '#db/group-commit.ts';
import { tryLock } from '#db/lock.ts';
import { migrations } from '#db/migrations/index.ts';
import { openStore } from '#db/open.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const colour = setting('colour');

function savedLoom() {
  const file = join(scratchFolder(), 'loom.db');
  const store = openStore(file);
  store.transaction((db) => colour.write(db, 'red'));
  store.close();
  return file;
}

function open(file, steps?) {
  const store = openStore(file, steps);
  onTestFinished(() => store.close());
  return store;
}

test('commits are durable and foreign keys hold', () => {
  const { connection } = open(savedLoom());
  const pragmas = ['journal_mode', 'synchronous', 'foreign_keys'].map((name) =>
    connection.pragma(name, { simple: true }),
  );
  expect(pragmas).toEqual(['wal', 2, 1]);
});

test('nothing writes outside a transaction', async () => {
  const store = open(savedLoom());
  const wipe = query.deleteFrom('settings');
  const escaped = store.transaction((db) => db);
  expect(() => escaped.run(wipe)).toThrow('transaction has ended');
  expect(() => store.all(wipe.returningAll())).toThrow('asked to write');
  await expect(wipe.execute()).rejects.toThrow('only builds');
  expect(colour.read(store)).toBe('red');
});

test('a step that fails takes only its own writes out of the turn', async () => {
  const store = open(savedLoom());
  const commit = groupCommit(store);
  const size = setting('size');
  const results = await Promise.allSettled([
    commit((db) => size.write(db, 'large')),
    commit((db) => {
      colour.write(db, 'blue');
      throw new Error('no');
    }),
  ]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect([size.read(store), colour.read(store)]).toEqual(['large', 'red']);
});

test('a migration is preceded by a backup of the old format', () => {
  const file = savedLoom();
  expect(colour.read(open(file, [...migrations, 'create table later (x text) strict']))).toBe('red');
  const backup = join(file, '..', 'backups', `before-format-${migrations.length + 1}.db`);
  expect(colour.read(open(backup))).toBe('red');
});

test('a failed migration changes nothing', () => {
  const file = savedLoom();
  expect(() => openStore(file, [...migrations, 'delete from settings', 'not sql'])).toThrow(
    'could not be brought',
  );
  expect(colour.read(open(file))).toBe('red');
});

test.each([
  ['newer', (file) => openStore(file, [...migrations, 'create table later (x text)']).close()],
  ['damaged', (file) => writeFileSync(file, 'not a database, but long enough to be taken for one')],
  ['another program', (file) => void new Database(file).exec('pragma application_id = 7').close()],
])('a database that is %s is refused by name and left untouched', (cause, spoil) => {
  const file = savedLoom();
  spoil(file);
  const before = readFileSync(file);
  expect(() => openStore(file)).toThrow(cause);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('a lock has one holder at a time', () => {
  const file = join(scratchFolder(), 'core.lock');
  const lock = tryLock(file);
  expect(tryLock(file)).toBeUndefined();
  lock?.release();
  const next = tryLock(file);
  expect(next).toBeDefined();
  next?.release();
});

test('a prepared statement takes new arguments on each run, and refuses to compute with them', () => {
  const store = open(savedLoom());
  const named = prepared(({ name }) => query.selectFrom('settings').select('value').where('name', '=', name));
  const [found, missing] = [named({ name: 'colour' }), named({ name: 'size' })];
  expect([store.get(found), store.get(missing)]).toEqual([{ value: '"red"' }, undefined]);
  const computing = prepared(({ name }) =>
    query.selectFrom('settings').selectAll().where('name', '=', `${name}s`),
  );
  expect(() => store.get(computing({ name: 'colour' }))).toThrow('not compute with it');
});

test('a call that only reads takes no write lock', async () => {
  const loom = await openLoom();
  const agent = loom.agent();
  await agent('work.start', { title: 'Read on' });
  const other = new Database(loom.store.connection.name);
  onTestFinished(() => void other.close());
  other.exec('begin immediate');
  expect((await agent('work.list')).items).toHaveLength(1);
  expect((await loom.owner('stats.today')).work.open).toBe(1);
});
