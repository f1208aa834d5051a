import { sql, type Insertable } from 'kysely';
import { stripVTControlCharacters } from 'node:util';
import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import { storedWording } from '#shared/messages/stored.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { iso } from '#shared/time.ts';
import type { Message } from '#shared/wording.ts';

export type EntryRow = Row<'transcripts'>;
type NewEntry = Omit<Insertable<Tables['transcripts']>, 'key' | 'launch' | 'position' | 'at'>;

/** Characters. Of a longer text, the start and the end are kept. */
export const kept = { words: 64_000, output: 8000 };

const entries = query.selectFrom('transcripts').selectAll();
const lastOf = prepared(({ launch }: { launch: string }) =>
  entries.where('launch', '=', launch).orderBy('position', 'desc'),
);
const open = entries.where(sql<boolean>`kind = 'tool' and output is null`);
const openCall = prepared(({ launch, call }: { launch: string; call: string }) =>
  open.where('launch', '=', launch).where('call_id', '=', call),
);
const insert = prepared(
  ({
    launch,
    position,
    at,
    kind,
    text,
    wording,
    tool,
    call_id,
    output,
    patch,
    failed,
  }: Omit<EntryRow, 'key'>) =>
    query
      .insertInto('transcripts')
      .values({ launch, position, at, kind, text, wording, tool, call_id, output, patch, failed }),
);
const complete = prepared(
  ({ key, kind, output, failed }: Pick<EntryRow, 'key' | 'kind' | 'output' | 'failed'>) =>
    query.updateTable('transcripts').set({ kind, output, failed }).where('key', '=', key),
);

/** Masked before it is cut, or a piece of a secret might stay. */
export function fitForKeeping(text: string, mask: Mask, most: number): string {
  const masked = mask(stripVTControlCharacters(text));
  return (
    masked.length <= most ? masked : `${masked.slice(0, most / 2)}\n…\n${masked.slice(-most / 2)}`
  ).toWellFormed();
}

export const lastEntry = (db: Reader, launch: string): EntryRow | undefined => db.get(lastOf({ launch }));

export const runningTool = (db: Reader, launch: string, call?: string): EntryRow | undefined =>
  db.get(call === undefined ? open.where('launch', '=', launch) : openCall({ launch, call }));

export function addEntry({ db, now }: Call, launch: string, entry: NewEntry): void {
  const blank = { wording: null, tool: null, call_id: null, output: null, patch: null, failed: null };
  db.run(
    insert({ ...blank, ...entry, launch, position: (lastEntry(db, launch)?.position ?? -1) + 1, at: now }),
  );
}

export function addNotice(call: Call, launch: string, { text, wording }: Message): void {
  addEntry(call, launch, { kind: 'notice', text, wording: JSON.stringify(wording) });
}

export function rewriteText({ db }: Call, { key }: EntryRow, text: string): void {
  db.run(query.updateTable('transcripts').set({ text }).where('key', '=', key));
}

export function completeTool({ db }: Call, { key }: EntryRow, output: string, failed: boolean): void {
  const isRefusal = failed && /Telar('s hook)? refuses/.test(output);
  db.run(complete({ key, kind: isRefusal ? 'refusal' : 'tool', output, failed: failed ? 1 : 0 }));
}

/** For a process that ended in the middle of them. */
export function abandonTools({ db }: Call, launch: string): void {
  db.run(
    query
      .updateTable('transcripts')
      .set({ output: '' })
      .where('launch', '=', launch)
      .where(sql<boolean>`kind = 'tool' and output is null`),
  );
}

export function listTranscript(
  db: Reader,
  { id, cursor = '0', limit }: ValidInput<'launch.transcript'>,
): Output<'launch.transcript'> {
  const rows = db.all(
    entries
      .where('launch', '=', id)
      .where('position', '>=', readCursor(cursor, 1)[0])
      .orderBy('position')
      .limit(limit + 1),
  );
  const page = toPage(
    rows,
    limit,
    ({ position }) => [position + 1],
    (row) => ({
      position: row.position,
      at: iso(row.at),
      kind: row.kind,
      text: row.text,
      wording: storedWording(row.text, row.wording),
      tool: row.tool ?? undefined,
      output: row.output ?? undefined,
      patch: row.patch ?? undefined,
      failed: row.failed === 1 || undefined,
    }),
  );
  return { ...page, total: (lastEntry(db, id)?.position ?? -1) + 1 };
}
