import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { putOnHold } from '#core/queue/work/holds.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';

type Setback = Omit<Row<'setbacks'>, 'counts'>;

/** A conflict is not the part's own fault, so it may meet more of those. */
const most: Record<Setback['kind'], number> = { failure: 2, conflict: 4 };

export function isNoted(db: Reader, source: string): boolean {
  return db.get(query.selectFrom('setbacks').select('source').where('source', '=', source)) !== undefined;
}

/** Counts it once, and puts its part on hold if that was one too many. */
export function noteSetback(call: Call, setback: Setback, evidence: Said): void {
  const { db } = call;
  const { work, kind, source } = setback;
  if (isNoted(db, source)) return;
  db.run(query.insertInto('setbacks').values(setback));
  const counted = db.all(
    query
      .selectFrom('setbacks')
      .select('source')
      .where((eb) => eb.and({ work, kind, counts: 1 })),
  );
  if (counted.length < most[kind]) return;
  db.run(query.updateTable('setbacks').set({ counts: 0 }).where('work', '=', work));
  putOnHold(call, work, {
    needed: say('autopilot.keepsFailing', { times: counted.length }),
    evidence,
    author: telarAuthor,
  });
}
