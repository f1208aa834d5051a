import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { chainStart, hashOf, isChained, seam } from './chain.ts';

const entriesPerSlice = 1000;

const entries = query.selectFrom('journal').selectAll();
const entryUpdate = prepared(({ seq, session, hash }: Pick<Row<'journal'>, 'seq' | 'session' | 'hash'>) =>
  query.updateTable('journal').set({ session, hash }).where('seq', '=', seq),
);

/**
 * Gives a session another name in the next slice of the journal after `done`, and mends the chain. An entry that did not
 * verify before still does not. Returns where to go on, or nothing at the end.
 */
export function renameInJournal(db: Writer, name: string, renamed: string, done = 0): number | undefined {
  const first = db.get(
    entries
      .where('seq', '>=', done)
      // A seam may also be left from a rewrite that was interrupted.
      .where((eb) => eb.or([eb('session', '=', name), eb('hash', 'like', `%${seam}%`)]))
      .orderBy('seq')
      .limit(1),
  );
  if (first === undefined) return undefined;
  let before = db.get(entries.where('seq', '<', first.seq).orderBy('seq', 'desc').limit(1)) ?? chainStart;
  let after = before;
  const slice = db.all(
    entries
      .where('seq', '>=', first.seq)
      .orderBy('seq')
      .limit(entriesPerSlice + 1),
  );
  const last = slice.length > entriesPerSlice ? slice[entriesPerSlice - 1] : undefined;
  for (const entry of slice.slice(0, entriesPerSlice)) {
    const session = entry.session === name ? renamed : entry.session;
    const [own = '', former = own] = entry.hash.split(seam);
    const hash = isChained(before, entry) ? hashOf(after, { ...entry, session }) : own;
    db.run(entryUpdate({ seq: entry.seq, session, hash: entry === last ? hash + seam + former : hash }));
    [before, after] = [entry, { seq: entry.seq, hash }];
  }
  return last?.seq;
}
