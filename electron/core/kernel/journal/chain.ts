import { hash } from 'node:crypto';
import type { NewJournalEntry } from '#core/kernel/dispatch/step.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { keepRefusal } from './refusals.ts';

type Link = Pick<Row<'journal'>, 'seq' | 'hash'>;

export const chainStart: Link = { seq: 0, hash: '' };

/**
 * A long stretch of the chain is rewritten a slice at a time. The last entry of a slice is a seam: after its own hash it
 * keeps its former one, on which the next entry still rests. So the chain verifies at every commit.
 */
export const seam = ' ';

export function isChained(previous: Link, entry: Row<'journal'>): boolean {
  return entry.hash.split(seam)[0] === hashOf(previous, entry);
}

export function hashOf(previous: Link, row: Omit<Row<'journal'>, 'hash'>): string {
  const { seq, at, actor, session, person, operation, outcome, ids, digest } = row;
  const fields = [
    previous.hash.split(seam).at(-1),
    seq,
    at,
    actor,
    session,
    person,
    operation,
    outcome,
    ids,
    digest,
  ];
  return hash('sha256', JSON.stringify(fields));
}

const sequence = prepared(() =>
  query.selectFrom('sqlite_sequence').select('seq').where('name', '=', 'journal'),
);
const lastLink = prepared(() =>
  query.selectFrom('journal').select(['seq', 'hash']).orderBy('seq', 'desc').limit(1),
);
const insertEntry = prepared(
  ({ seq, at, actor, session, person, operation, outcome, ids, digest, hash: chained }: Row<'journal'>) =>
    query
      .insertInto('journal')
      .values({ seq, at, actor, session, person, operation, outcome, ids, digest, hash: chained }),
);

/** The number of the last entry ever written. SQLite keeps it even when that entry is removed. */
export function lastSeq(db: Reader): number {
  return db.get(sequence())?.seq ?? 0;
}

export function appendEntry(
  db: Writer,
  { at, actor, operation, refusal, ids, digest }: NewJournalEntry,
): void {
  const previous = db.get(lastLink());
  const row = {
    seq: lastSeq(db) + 1,
    at,
    actor: actor.kind,
    session: actor.kind === 'agent' ? actor.name : null,
    person: actor.person ?? null,
    operation,
    outcome: refusal?.reasons[0].code ?? 'done',
    ids: JSON.stringify(ids),
    digest: digest ?? null,
  };
  db.run(insertEntry({ ...row, hash: hashOf(previous ?? chainStart, row) }));
  if (refusal) keepRefusal(db, row.seq, refusal);
}
