import { setImmediate } from 'node:timers/promises';
import type { Store } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import type { Finder } from '#shared/masking/finder.ts';
import { say } from '#shared/messages/say.ts';

/** Milliseconds of work between which other calls are answered. */
export const sliceLength = 15;

export interface TextTable {
  name: string;
  /** The columns that tell its rows apart. */
  key: string[];
  columns: string[];
}

/** One stored text. */
export interface Cell {
  table: TextTable;
  key: unknown[];
  column: string;
}

/** Read from the schema, so that a table which is added later is covered as it is. */
export function textTables({ connection }: Store): TextTable[] {
  // An index that keeps no text of its own is rewritten from the rows that it stands for.
  const tables = connection
    .prepare<[], { name: string; wr: number }>(
      `select list.name, wr from pragma_table_list as list join sqlite_schema using (name)
       where schema = 'main' and list.name not glob 'sqlite_*'
         and (list.type = 'table' or list.type = 'virtual' and replace(sql, ' ', '') not like '%content=%')`,
    )
    .all();
  const columnsOf = connection.prepare<[string], { name: string; type: string; pk: number }>(
    'select name, upper(type) as type, pk from pragma_table_info(?) order by pk',
  );
  return tables.flatMap(({ name, wr: isWithoutRowid }) => {
    const all = columnsOf.all(name);
    const columns = all.filter(({ type }) => !/INT|REAL|BLOB/.test(type)).map((column) => column.name);
    const key = isWithoutRowid ? all.filter(({ pk }) => pk > 0).map((column) => column.name) : ['rowid'];
    return columns.length === 0 ? [] : { name, key, columns };
  });
}

const listOf = (names: string[]): string => names.map((name) => `"${name}"`).join(', ');

export function expectNotInterrupted(signal: AbortSignal): void {
  if (signal.aborted) throw new TelarError('unreachable', say('vault.redactionInterrupted'));
}

/** Reads every stored text in slices, and visits those that may hold what `finder` seeks. `visit` must not write. */
export async function scan(
  store: Store,
  finder: Finder,
  signal: AbortSignal,
  visit: (cell: Cell, text: string) => void,
): Promise<void> {
  let sliceEnd = performance.now() + sliceLength;
  // The journal's only text is the names of sessions, and its chain has to be mended with them.
  for (const table of textTables(store).filter(({ name }) => name !== 'journal')) {
    const { name, key, columns } = table;
    const rowsAfter = (last: unknown[]): Iterable<unknown[]> =>
      store.connection
        .prepare<unknown[], unknown[]>(
          `select ${listOf([...key, ...columns])} from "${name}"
           ${last.length === 0 ? '' : `where (${listOf(key)}) > (${key.map(() => '?').join(', ')})`}
           order by ${listOf(key)}`,
        )
        .raw()
        .iterate(...last);

    /** Returns the key of the last row read, if the time ran out there. */
    const readSlice = (last: unknown[]): unknown[] | undefined => {
      for (const row of rowsAfter(last)) {
        for (const [position, column] of columns.entries()) {
          const text = row[key.length + position];
          // An escape in JSON can hide a form from a plain search.
          if (typeof text === 'string' && (finder.next(text, 0) !== undefined || text.includes('\\\\')))
            visit({ table, key: row.slice(0, key.length), column }, text);
        }
        if (performance.now() > sliceEnd) return row.slice(0, key.length);
      }
      return undefined;
    };

    for (let last = readSlice([]); last !== undefined; last = readSlice(last)) {
      await setImmediate();
      expectNotInterrupted(signal);
      sliceEnd = performance.now() + sliceLength;
    }
  }
}
