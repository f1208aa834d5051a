import { sql } from 'kysely';
import { renameInJournal } from '#core/kernel/journal/renaming.ts';
import { query, raw } from '#db/query.ts';
import type { Store, Writer } from '#db/store.ts';
import { textTables } from './scan.ts';

const sessionColumns = new Set(['session', 'root', 'caller', 'author', 'account', 'scope']);
/** These have the names inside JSON. */
const quotingColumns = new Set(['attribution', 'inheritance']);

export const namesSession = (column: string): boolean =>
  sessionColumns.has(column) || quotingColumns.has(column);

/** Returns a slice, which says whether it must run again. The journal takes as many as it needs, and the rest joins its last. */
export function renamingSession(store: Store, name: string, blotted: string): (db: Writer) => boolean {
  const keys = query.selectFrom('sessions').select('key');
  let reached: number | undefined;
  return (db) => {
    const { key } = db.one(keys.where('name', '=', name));
    // Two names may differ only in what was blotted.
    const renamed = db.get(keys.where('name', '=', blotted)) ? `${blotted} ${key}` : blotted;
    reached = renameInJournal(db, name, renamed, reached);
    if (reached === undefined) renameInTables(store, db, name, renamed);
    return reached !== undefined;
  };
}

/** A session's name is a key, so it changes in every table within one transaction. */
function renameInTables(store: Store, db: Writer, name: string, renamed: string): void {
  store.connection.pragma('defer_foreign_keys = ON');
  db.run(query.updateTable('sessions').set({ name: renamed }).where('name', '=', name));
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
