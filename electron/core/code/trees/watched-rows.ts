import { setImmediate } from 'node:timers/promises';
import type { Books, Call } from '#core/kernel/dispatch/call.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';

export type WatchedTreeRow = Row<'watched_trees'>;
export type WatchedFile = Omit<Row<'watched_files'>, 'tree'>;

const rowsInTransaction = 300;

const treeRow = prepared(({ tree }: { tree: string }) =>
  query.selectFrom('watched_trees').selectAll().where('tree', '=', tree),
);
const files = query.selectFrom('watched_files').select(['path', 'version', 'stamp']);
const allFiles = prepared(({ tree }: { tree: string }) => files.where('tree', '=', tree));
const namedFiles = prepared(({ tree, paths }: { tree: string; paths: string }) =>
  files.where('tree', '=', tree).where('path', 'in', entriesOf(paths)),
);
const putFile = prepared(({ tree, path, version, stamp }: Row<'watched_files'>) =>
  query.replaceInto('watched_files').values({ tree, path, version, stamp }),
);

export function watchedTree(db: Reader, tree: string): WatchedTreeRow | undefined {
  return db.get(treeRow({ tree }));
}

export function watchedFiles(db: Reader, tree: string, paths?: string[]): Map<string, WatchedFile> {
  const rows = db.all(paths ? namedFiles({ tree, paths: JSON.stringify(paths) }) : allFiles({ tree }));
  return new Map(rows.map((row) => [row.path, row]));
}

export function keepFile(db: Writer, tree: string, file: WatchedFile): void {
  db.run(putFile({ tree, ...file }));
}

export function dropFiles(db: Writer, tree: string, paths?: string[]): void {
  const all = query.deleteFrom('watched_files').where('tree', '=', tree);
  db.run(paths ? all.where('path', 'in', entriesOf(JSON.stringify(paths))) : all);
}

export function updateTree(db: Writer, tree: string, changes: Partial<WatchedTreeRow>): void {
  db.run(query.updateTable('watched_trees').set(changes).where('tree', '=', tree));
}

/** A checkout can change every file of a tree, and other calls must not wait for all those rows. */
export async function writeEach<Item>(
  books: Books,
  items: Item[],
  write: (call: Call, item: Item) => void,
): Promise<void> {
  for (let start = 0; start < items.length; start += rowsInTransaction) {
    if (start > 0) await setImmediate();
    await books.write((call) =>
      items.slice(start, start + rowsInTransaction).forEach((item) => write(call, item)),
    );
  }
}
