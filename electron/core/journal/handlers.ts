import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Handlers, Stage } from '#core/dispatch/call.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import type { Output } from '#shared/operations/index.ts';
import type { JournalEntry, journalOperations } from '#shared/operations/journal.ts';
import { iso } from '#shared/time.ts';
import { chainStart, hashOf, lastSeq } from './chain.ts';

const entriesPerTurn = 2000;

export const journalHandlers: Handlers<typeof journalOperations> = {
  'audit.verify': {
    async prepare(stage) {
      const verdict = await verifyChain(stage);
      return () => verdict;
    },
  },

  'audit.list'({ db }, { limit, cursor }) {
    let entries = query
      .selectFrom('journal')
      .selectAll()
      .orderBy('seq', 'desc')
      .limit(limit + 1);
    if (cursor !== undefined) entries = entries.where('seq', '<', readCursor(cursor, 1)[0]);
    return toPage(db.all(entries), limit, ({ seq }) => [seq], present);
  },
};

async function verifyChain(stage: Stage): Promise<Output<'audit.verify'>> {
  const end = stage.read(({ db }) => lastSeq(db));
  let previous = chainStart;
  const broken = (): Output<'audit.verify'> => ({
    ok: false,
    entries: previous.seq,
    brokenAt: previous.seq + 1,
  });
  while (previous.seq < end) {
    const next = query.selectFrom('journal').selectAll().where('seq', '>', previous.seq).orderBy('seq');
    const rows = stage.read(({ db }) => db.all(next.limit(entriesPerTurn)));
    if (rows.length === 0) return broken();
    for (const row of rows) {
      if (row.seq !== previous.seq + 1 || row.hash !== hashOf(previous, row)) return broken();
      previous = row;
    }
    await nextTurn();
  }
  return { ok: true, entries: previous.seq };
}

function present({ seq, at, actor, session, person, operation, outcome, ids }: Row<'journal'>): JournalEntry {
  return {
    seq,
    at: iso(at),
    actor,
    session: session ?? undefined,
    person: person ?? undefined,
    operation,
    outcome,
    ids: JSON.parse(ids) as string[],
  };
}
