import { sql } from 'kysely';
import { chainStart, hashOf } from '#core/kernel/journal/chain.ts';
import { query, raw } from '#db/query.ts';
import type { Store, Writer } from '#db/store.ts';
import { textTables } from './scan.ts';

const sessionColumns = new Set(['session', 'root', 'caller', 'author', 'account', 'scope']);
/** These have the names inside JSON. */
const quotingColumns = new Set(['attribution', 'inheritance']);

export const namesSession = (column: string): boolean =>
  sessionColumns.has(column) || quotingColumns.has(column);

/** A session's name is a key, so it changes in every table within one transaction. */
export function renameSession(store: Store, db: Writer, name: string, blotted: string): void {
  store.connection.pragma('defer_foreign_keys = ON');
  const { key } = db.one(query.selectFrom('sessions').select('key').where('name', '=', name));
  // Two names may differ only in what was blotted.
  const isTaken = db.get(query.selectFrom('sessions').select('key').where('name', '=', blotted));
  const renamed = isTaken ? `${blotted} ${key}` : blotted;
  rechainJournal(db, name, renamed);
  db.run(query.updateTable('sessions').set({ name: renamed }).where('key', '=', key));
  for (const table of textTables(store).filter((each) => each.name !== 'journal')) {
    for (const each of table.columns.filter(namesSession)) {
      const column = sql.ref(each);
      const isQuoted = quotingColumns.has(each);
      const [from, to] = isQuoted ? [JSON.stringify(name), JSON.stringify(renamed)] : [name, renamed];
      // A budget's account and a reply's caller put a word before the name.
      const holdsIt = isQuoted
        ? sql`instr(${column}, ${from})`
        : sql`substr(${column}, -length(${from})) = ${from}`;
      db.run(
        raw(
          sql`update ${sql.table(table.name)} set ${column} = replace(${column}, ${from}, ${to}) where ${holdsIt}`,
        ),
      );
    }
  }
}

/** An entry that did not verify before still does not. */
function rechainJournal(db: Writer, name: string, renamed: string): void {
  const entries = query.selectFrom('journal').selectAll();
  const first = db.get(entries.where('session', '=', name).orderBy('seq').limit(1));
  if (first === undefined) return;
  let before = db.get(entries.where('seq', '<', first.seq).orderBy('seq', 'desc').limit(1)) ?? chainStart;
  let after = before;
  for (const entry of db.all(entries.where('seq', '>=', first.seq).orderBy('seq'))) {
    const session = entry.session === name ? renamed : entry.session;
    const hash = hashOf(before, entry) === entry.hash ? hashOf(after, { ...entry, session }) : entry.hash;
    db.run(query.updateTable('journal').set({ session, hash }).where('seq', '=', entry.seq));
    [before, after] = [entry, { seq: entry.seq, hash }];
  }
}
