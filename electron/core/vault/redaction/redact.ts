import { sql, type RawBuilder } from 'kysely';
import { chainStart, hashOf } from '#core/kernel/journal/chain.ts';
import { blotColumn, isOwnWord } from '#core/kernel/masking/columns.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { indexCard, indexLine } from '#core/loom/cards/search.ts';
import { query, raw } from '#db/query.ts';
import type { Store, Writer } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { shortestMasked } from '#shared/limits.ts';
import { Finder } from '#shared/masking/finder.ts';
import { formsOf } from '#shared/masking/forms.ts';

export interface Redaction {
  places: number;
  nodes: string[];
}

const holdsIt = (column: string): RawBuilder<boolean> =>
  sql`blotted(${sql.lit(column)}, ${sql.ref(column)}) <> ${sql.ref(column)}`;

/** Blots every form of `value` out of every text column that the schema has. `purge` must follow the commit. */
export function redact(store: Store, db: Writer, value: string): Redaction {
  const finder = new Finder(formsOf(value, shortestMasked.inLoom).map((form) => ({ form, name: '' })));
  store.connection.function('blotted', (column: string, text: unknown) => {
    if (typeof text !== 'string') return text;
    const blotted = blotColumn(finder, column, text, 'everything');
    // What is left after blotting is the name of a field.
    if (isOwnWord(column, text) ? blotted !== text : finder.next(blotted, 0)) throw partOfTheLoom(column);
    return blotted;
  });
  // A session's name is a key, and it changes in one table after another.
  store.connection.pragma('defer_foreign_keys = ON');

  const revised = query.selectFrom('revisions').select('node').where(holdsIt('card'));
  const cards = db.all(
    query
      .selectFrom('nodes')
      .selectAll()
      .where((eb) => eb.or([eb('id', 'in', revised), holdsIt('external_id')])),
  );
  const lines = db.all(
    query
      .selectFrom('log')
      .select(['id', 'work'])
      .where((eb) => eb.or([holdsIt('text'), holdsIt('why')])),
  );

  let places = rechainJournal(db, finder);
  for (const { table, column } of textColumns(db)) {
    const blotted = sql`blotted(${sql.lit(column)}, ${sql.ref(column)})`;
    places += db.run(
      raw(sql`update ${sql.table(table)} set ${sql.ref(column)} = ${blotted} where ${holdsIt(column)}`),
    );
  }
  for (const { key } of cards) reindexCard(db, key);
  for (const { id } of lines) reindexLine(db, id);
  // An index keeps the words of what was deleted from it until it is merged.
  for (const { name } of db.all(
    raw(sql<{ name: string }>`select name from pragma_table_list where type = 'virtual'`),
  ))
    db.run(raw(sql`insert into ${sql.table(name)} (${sql.ref(name)}) values ('optimize')`));
  return { places, nodes: [...new Set([...cards.map(({ id }) => id), ...lines.map(({ work }) => work)])] };
}

/** Rewrites the file and empties its log, where the old text would linger. False if a reader kept the log alive. */
export function purge({ connection }: Store): boolean {
  connection.exec('vacuum');
  return connection.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
}

function textColumns(db: Writer): { table: string; column: string }[] {
  return db.all(
    raw(sql<{ table: string; column: string }>`
      select tables.name as "table", columns.name as "column"
      from pragma_table_list as tables, pragma_table_info(tables.name) as columns
      where tables.schema = 'main' and tables.type = 'table' and tables.name not glob 'sqlite_*'
        and upper(columns.type) in ('TEXT', 'ANY')`),
  );
}

function reindexCard(db: Writer, key: number): void {
  const node = db.one(query.selectFrom('nodes').selectAll().where('key', '=', key));
  db.run(query.deleteFrom('card_search').where('rowid', '=', key));
  indexCard(db, node, cardOf(db, node));
}

function reindexLine(db: Writer, id: number): void {
  const { text, why, characters } = db.one(query.selectFrom('log').selectAll().where('id', '=', id));
  // Boilerplate counts for nobody, and was never indexed.
  if (characters === 0) return;
  db.run(query.deleteFrom('log_search').where('rowid', '=', id));
  indexLine(db, id, `${text}\n${why ?? ''}`);
}

/** The journal's only text is the names of sessions. An entry that did not verify before still does not. */
function rechainJournal(db: Writer, finder: Finder): number {
  const entries = query.selectFrom('journal').selectAll();
  const first = db.get(entries.where(holdsIt('session')).orderBy('seq').limit(1));
  if (first === undefined) return 0;
  let before = db.get(entries.where('seq', '<', first.seq).orderBy('seq', 'desc').limit(1)) ?? chainStart;
  let after = before;
  let places = 0;
  for (const entry of db.all(entries.where('seq', '>=', first.seq).orderBy('seq'))) {
    const session = entry.session && finder.blot(entry.session);
    const hash = hashOf(before, entry) === entry.hash ? hashOf(after, { ...entry, session }) : entry.hash;
    db.run(query.updateTable('journal').set({ session, hash }).where('seq', '=', entry.seq));
    if (session !== entry.session) places += 1;
    [before, after] = [entry, { seq: entry.seq, hash }];
  }
  return places;
}

function partOfTheLoom(column: string): TelarError {
  return new TelarError(
    'invalid',
    `That string is also one of Telar's own words or ids (in "${column}"), so redacting it would damage the loom.`,
    'Nothing was changed. Give the whole leaked value.',
  );
}
