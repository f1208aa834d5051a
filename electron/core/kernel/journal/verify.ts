import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Output } from '#shared/operations/index.ts';
import { chainStart, isChained, lastSeq } from './chain.ts';

const entriesPerTurn = 2000;

export async function verifyChain(stage: Stage): Promise<Output<'audit.verify'>> {
  const end = stage.read(({ db }) => lastSeq(db));
  let previous = chainStart;
  const broken = (): Output<'audit.verify'> => ({
    ok: false,
    entries: previous.seq,
    brokenAt: previous.seq + 1,
  });
  while (previous.seq < end) {
    const next = query.selectFrom('journal').selectAll().where('seq', '>=', previous.seq).orderBy('seq');
    const rows = stage.read(({ db }) => db.all(next.limit(entriesPerTurn)));
    // A redaction may have given the last entry of the page before another hash since.
    if (rows[0]?.seq === previous.seq) previous = rows.shift() ?? previous;
    if (rows.length === 0) return broken();
    for (const row of rows) {
      if (row.seq !== previous.seq + 1 || !isChained(previous, row)) return broken();
      previous = row;
    }
    stage.progress(previous.seq, end);
    await nextTurn();
  }
  return { ok: true, entries: previous.seq };
}
