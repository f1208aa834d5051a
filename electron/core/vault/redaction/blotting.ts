import { sql, type RawBuilder } from 'kysely';
import { blotColumn } from '#core/kernel/masking/columns.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { indexCard, indexLine } from '#core/loom/cards/search.ts';
import { query, raw } from '#db/query.ts';
import type { Reader, Store, Writer } from '#db/store.ts';
import type { RedactionPlan, Search } from './plan.ts';
import { expectNotInterrupted, sliceLength, type Cell } from './scan.ts';
import { renamingSession } from './session-names.ts';

/** Runs one slice in a transaction, and lets other calls in before it resolves. */
export type CommitSlice = (slice: (db: Writer) => boolean) => Promise<boolean>;

/** How many pages of a search index are merged in one slice. */
const pagesMerged = 100;

function rowOf({ table, key }: Cell): RawBuilder<unknown> {
  return sql`(${sql.join(table.key.map((column) => sql.ref(column)))}) = (${sql.join(key)})`;
}

function read(db: Reader, cell: Cell, column: string): string | undefined {
  const select = sql<{ text: string | null }>`
    select ${sql.ref(column)} as text from ${sql.table(cell.table.name)} where ${rowOf(cell)}`;
  return db.get(raw(select))?.text ?? undefined;
}

/** The card that a row belongs to, if its table says so. */
export function cardOfCell(db: Reader, cell: Cell): string | undefined {
  const column = cell.table.columns.find((name) => name === 'node' || name === 'work');
  return column && read(db, cell, column);
}

/** Carries out a plan in slices. Each text is read afresh, since other calls go on writing. */
export async function carryOut(
  store: Store,
  { cells, reach, sessions }: RedactionPlan,
  { finder, signal }: Search,
  commit: CommitSlice,
): Promise<void> {
  const blot = (text: string): string => finder.blot(text);
  const rest = cells.values();
  const blotSome = (db: Writer): boolean => {
    const end = performance.now() + sliceLength;
    for (let next = rest.next(); !next.done; next = rest.next()) {
      const cell = next.value;
      const text = read(db, cell, cell.column);
      if (text === undefined) continue;
      const blotted = blotColumn(blot, cell.column, text, reach);
      db.run(
        raw(
          sql`update ${sql.table(cell.table.name)} set ${sql.ref(cell.column)} = ${blotted} where ${rowOf(cell)}`,
        ),
      );
      reindex(db, cell);
      if (performance.now() > end) return true;
    }
    return false;
  };
  while (await commit(blotSome)) expectNotInterrupted(signal);

  // One name may be the end of another.
  for (const name of sessions.toSorted((a, b) => b.length - a.length)) {
    const renameSome = renamingSession(store, name, blot(name));
    while (await commit(renameSome)) expectNotInterrupted(signal);
  }
  await mergeIndexes(store, commit);
}

function reindex(db: Writer, cell: Cell): void {
  if (cell.table.name === 'log') reindexLine(db, Number(cell.key[0]));
  if (cell.table.name === 'revisions') reindexCard(db, cardOfCell(db, cell) ?? '');
}

function reindexCard(db: Writer, id: string): void {
  const node = db.one(query.selectFrom('nodes').selectAll().where('id', '=', id));
  db.run(query.deleteFrom('card_search').where('rowid', '=', node.key));
  indexCard(db, node, cardOf(db, node));
}

function reindexLine(db: Writer, id: number): void {
  const { text, why } = db.one(query.selectFrom('log').selectAll().where('id', '=', id));
  // Boilerplate was never indexed.
  if (db.get(query.selectFrom('log_search').select('rowid').where('rowid', '=', id)) === undefined) return;
  db.run(query.deleteFrom('log_search').where('rowid', '=', id));
  indexLine(db, id, `${text}\n${why ?? ''}`);
}

/** An index keeps the words of what was deleted from it until it is merged. */
async function mergeIndexes(store: Store, commit: CommitSlice): Promise<void> {
  const indexes = sql<{ name: string }>`select name from pragma_table_list where type = 'virtual'`;
  const changes = raw(sql<{ total: number }>`select total_changes() as total`);
  for (const { name } of store.all(raw(indexes))) {
    // To FTS5 a negative amount starts a merge of everything, and fewer than two changes mean that it is over.
    const merge = (pages: number): Promise<boolean> =>
      commit((db) => {
        const before = db.one(changes).total;
        db.run(
          raw(
            sql`insert into ${sql.table(name)} (${sql.ref(name)}, rank) values ('merge', ${sql.lit(pages)})`,
          ),
        );
        return db.one(changes).total - before >= 2;
      });
    let isUnderWay = await merge(-pagesMerged);
    while (isUnderWay) isUnderWay = await merge(pagesMerged);
  }
}
