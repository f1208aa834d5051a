import { sql, type SelectQueryBuilder } from 'kysely';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import type { Page } from '#shared/fields.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { JournalEntry, JournalFilter } from '#shared/operations/kernel/journal.ts';
import { iso, momentOf } from '#shared/time.ts';
import { lastSeq } from './chain.ts';
import { refusalOf } from './refusals.ts';

export type EntryRow = Row<'journal'>;

/** The journal has no index, which every write would pay for. A rare match is sought this many rows a turn. */
const rowsPerTurn = 20_000;

export async function listEntries(
  stage: Stage,
  { limit, cursor, ...filter }: ValidInput<'audit.list'>,
): Promise<Page<JournalEntry>> {
  const end = stage.read(({ db }) => lastSeq(db)) + 1;
  const entries = matching(filter).orderBy('seq', 'desc');
  const found: EntryRow[] = [];
  let below = cursor === undefined ? end : Math.min(end, readCursor(cursor, 1)[0]);
  for (; below > 1 && found.length <= limit; below -= rowsPerTurn) {
    const stretch = entries.where('seq', '<', below).where('seq', '>=', below - rowsPerTurn);
    found.push(...stage.read(({ db }) => db.all(stretch.limit(limit + 1))));
    await nextTurn();
  }
  return stage.read(({ db }) =>
    toPage(
      found,
      limit,
      ({ seq }) => [seq],
      (entry) => presentEntry(db, entry),
    ),
  );
}

function matching(filter: JournalFilter): SelectQueryBuilder<Tables, 'journal', EntryRow> {
  const { actor, session, work, operation, refused, since, before } = filter;
  let entries = query.selectFrom('journal').selectAll();
  if (actor !== undefined) entries = entries.where('actor', '=', actor);
  if (session !== undefined) entries = entries.where(sql`instr(session, ${session})`, '=', 1);
  if (operation !== undefined) entries = entries.where(sql`instr(operation, ${operation})`, '=', 1);
  if (refused !== undefined) entries = entries.where('outcome', refused ? '!=' : '=', 'done');
  if (since !== undefined) entries = entries.where('at', '>=', momentOf(since));
  if (before !== undefined) entries = entries.where('at', '<', momentOf(before));
  if (work === undefined) return entries;

  // A refused command names no node, and still belongs to the work that its session held.
  return entries.where(
    sql<boolean>`(instr(ids, ${JSON.stringify(work)}) > 0 or exists (
      select 1 from leases where leases.work = ${work} and leases.session = journal.session
        and journal.at >= leases.started_at and journal.at <= coalesce(leases.ended_at, journal.at)))`,
  );
}

export function requireEntry(db: Reader, seq: number): EntryRow {
  const entry = db.get(query.selectFrom('journal').selectAll().where('seq', '=', seq));
  if (entry !== undefined) return entry;
  if (seq > lastSeq(db)) throw new TelarError('not_found', say('kernel.noEntryYet', { seq }));
  throw new TelarError('not_found', say('kernel.entryRemoved', { seq }), 'telar audit verify');
}

export function presentEntry(
  db: Reader,
  { seq, at, actor, session, person, operation, outcome, ids }: EntryRow,
): JournalEntry {
  return {
    seq,
    at: iso(at),
    actor,
    session: session ?? undefined,
    person: person ?? undefined,
    operation,
    outcome,
    // Read by pattern, not parsed: an entry that was tampered with must still be shown.
    ids: ids.match(/[^[\]",]+/g) ?? [],
    ...(outcome !== 'done' && refusalOf(db, seq)),
  };
}
