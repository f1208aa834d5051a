import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { appendLine, type LineRow } from '#core/loom/cards/log.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { ancestorsOf, reachFrom } from '#core/loom/links/graph.ts';
import { generalProcedure } from '#core/queue/claims/default-links.ts';
import { query } from '#db/query.ts';

/** Files what was learned under each resource and procedure that the work had. */
export function recordLesson(call: Call, work: NodeRow, text: string): void {
  const { db } = call;
  const line = appendLine(call, work.id, { kind: 'learned', text }).id;
  // The work of every project follows the general procedure, and has nothing else in common.
  const general = generalProcedure.read(db);
  for (const { id, type } of reachFrom(db, [work, ...ancestorsOf(db, work.id)])) {
    if (type !== 'rule' && id !== general) db.run(query.insertInto('lessons').values({ node: id, line }));
  }
}

/** Newest first. */
export function lessonsAbout({ db, actor }: ReadCall, node: string, limit: number): LineRow[] {
  const lessons = query
    .selectFrom('lessons')
    .crossJoin('log')
    .crossJoin('nodes')
    .selectAll('log')
    .whereRef('log.id', '=', 'lessons.line')
    .whereRef('nodes.id', '=', 'log.work')
    .where('lessons.node', '=', node)
    .where(shownTo(actor));
  return db.all(lessons.orderBy('lessons.line', 'desc').limit(limit));
}
