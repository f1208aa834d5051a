import type { Call } from '#core/kernel/dispatch/call.ts';
import { lastSeq } from '#core/kernel/journal/chain.ts';
import { countLoad } from '#core/loom/authorship/ledger.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';

const markRead = prepared(({ session, rule, version }: Row<'rules_read'>) =>
  query.replaceInto('rules_read').values({ session, rule, version }),
);
const readBy = prepared(({ session }: { session: string }) =>
  query.selectFrom('rules_read').select(['rule', 'version']).where('session', '=', session),
);

/** Records what an agent was given. Only rules named here count as read. The owner's looking leaves no trace. */
export function leaveReceipt(
  { db, now, actor }: Call,
  work: string,
  delivered: NodeRow[],
  omitted: string[],
): void {
  if (actor.kind !== 'agent') return;
  const session = actor.name;
  db.run(
    query.insertInto('receipts').values({
      session,
      work,
      delivered: JSON.stringify(Object.fromEntries(delivered.map(({ id, version }) => [id, version]))),
      omitted: JSON.stringify(omitted),
      after_seq: lastSeq(db),
      at: now,
    }),
  );
  for (const { id, type, version } of delivered) {
    countLoad(db, id);
    if (type === 'rule') db.run(markRead({ session, rule: id, version }));
  }
}

/** For rules that a session is given before it holds work. */
export function countAsRead({ db, actor }: Call, rules: NodeRow[]): void {
  for (const { id, version } of rules) db.run(markRead({ session: actor.name, rule: id, version }));
}

/** After a compaction, a session no longer holds what it was given. */
export function voidReceipts({ db, actor }: Call): void {
  db.run(query.deleteFrom('rules_read').where('session', '=', actor.name));
  db.run(
    query
      .updateTable('receipts')
      .set({ compacted_after: lastSeq(db) })
      .where('session', '=', actor.name)
      .where('compacted_after', 'is', null),
  );
}

/** Those of `rules` that a session has not been given at their present version. */
export function unreadRules(db: Reader, session: string, rules: NodeRow[]): NodeRow[] {
  const rows = db.all(readBy({ session }));
  const read = new Map(rows.map(({ rule, version }) => [rule, version]));
  return rules.filter(({ id, version }) => read.get(id) !== version);
}
