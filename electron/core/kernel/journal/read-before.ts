import { sql } from 'kysely';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import type { ReadNode } from '#shared/operations/kernel/journal.ts';
import { iso } from '#shared/time.ts';
import type { EntryRow } from './entries.ts';

/** What the session of an entry had been given before it, from the receipts of those deliveries. */
export function readBefore(db: Reader, entry: EntryRow): { read: ReadNode[]; omitted: string[] } {
  if (entry.session === null) return { read: [], omitted: [] };
  const receipts = db.all(
    query
      .selectFrom('receipts')
      .selectAll()
      .where('session', '=', entry.session)
      // A delivery is the entry after `after_seq`, and a claim has not read the page that it is answered with.
      .where('after_seq', '<', entry.seq - 1)
      .orderBy('after_seq', 'desc'),
  );
  const read = new Map<string, ReadNode>();
  for (const receipt of receipts) {
    for (const [id, version] of Object.entries(JSON.parse(receipt.delivered) as Record<string, number>)) {
      if (!read.has(id)) read.set(id, asDelivered(db, id, version, receipt, entry));
    }
  }
  const omitted = JSON.parse(receipts[0]?.omitted ?? '[]') as string[];
  return { read: [...read.values()], omitted: omitted.filter((part) => !read.has(part)) };
}

function asDelivered(
  db: Reader,
  id: string,
  version: number,
  receipt: Row<'receipts'>,
  entry: EntryRow,
): ReadNode {
  const revisions = query.selectFrom('revisions').where('node', '=', id);
  const { type, title } = db.one(
    revisions
      .innerJoin('nodes', 'nodes.id', 'revisions.node')
      .select(['type', sql<string>`card ->> 'title'`.as('title')])
      .where('revisions.version', '=', version),
  );
  const unseenChange = db.get(
    revisions
      .select('version')
      .where('version', '>', version)
      .where('at', '<', entry.at)
      .where('author', '!=', receipt.session),
  );
  return {
    id,
    type,
    title,
    version,
    at: iso(receipt.at),
    outdated: unseenChange !== undefined,
    compacted: (receipt.compacted_after ?? Infinity) < entry.seq,
  };
}
