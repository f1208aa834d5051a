import { findSession, sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { addNode } from '#core/loom/cards/editing.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { standingRules } from '#core/queue/briefing/applicable.ts';
import { leaveReceipt, unreadRules } from '#core/queue/briefing/receipts.ts';
import { claim } from '#core/queue/claims/claim.ts';
import { latestLease, updateLease, type LeaseRow } from '#core/queue/claims/leases.ts';
import { tellLine } from '#core/queue/inbox/reactions.ts';
import { unansweredComments } from '#core/queue/review/comments.ts';
import { reopenWork } from '#core/queue/work/closing.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { minute } from '#shared/time.ts';

const terms = { ttlSeconds: 1800 };
/** A request that comes this soon after a close follows it up. */
const followUp = 10 * minute;

/** In assist, an agent's first change claims work for it. `deed` is the title when no host has passed on a request. */
export function openWork(call: Call, deed: string): void {
  const { db, actor } = call;
  const root = findSession(db, sessionOf(call).root);
  const lease =
    resume(call, root?.requested_at ?? null) ??
    claim(call, addNode(call, 'work', { title: root?.last_request ?? deed }), terms);
  const { work } = updateLease(db, lease, { opened_itself: 1 });

  // No briefing is given here, and work that is taken up again may have been sent back.
  for (const line of unansweredComments(db, work)) tellLine(call, actor.name, line);

  const standing = standingRules(call);
  const unread = unreadRules(db, actor.name, standing);
  const read = standing.filter((rule) => !unread.includes(rule));
  if (read.length > 0) leaveReceipt(call, work, read, []);
  // A hook will hear the agent stop, and close it then.
  if (actor.byHook) return;
  const text = `You held no work, so Telar opened ${work}. When you are done: telar work close ${work} "RESULT" "HOW TO VERIFY IT"`;
  call.notify({ kind: 'warning', work, text });
}

function resume(call: Call, requestedAt: number | null): LeaseRow | undefined {
  const { db, now, actor, place } = call;
  const last = db.get(
    query.selectFrom('leases').selectAll().where('session', '=', actor.name).orderBy('started_at', 'desc'),
  );
  if (last?.opened_itself !== 1 || last.state !== 'ended' || last.project !== place.project) return undefined;
  const isLatest = latestLease(db, last.work)?.generation === last.generation;
  if (!isLatest || (requestedAt ?? now) > (last.ended_at ?? 0) + followUp) return undefined;
  try {
    return db.savepoint(() => claim(call, reopened(call, requireNode(db, last.work)), terms));
  } catch (thrown) {
    // The owner has had it since, and it is no longer this agent's to go on with.
    if (thrown instanceof TelarError) return undefined;
    throw thrown;
  }
}

function reopened(call: Call, work: NodeRow): NodeRow {
  if (work.status === 'closed' && !work.cancelled) reopenWork(call, work, say('hosts.resumed'));
  return requireNode(call.db, work.id);
}
