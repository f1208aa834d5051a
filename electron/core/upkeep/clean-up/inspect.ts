import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { hasUnreadEdit, sharesOf } from '#core/loom/authorship/ledger.ts';
import { currentRevision } from '#core/loom/cards/cards.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { sourcesOf, targetsOf } from '#core/loom/links/graph.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { criteriaOf } from '#core/queue/work/criteria.ts';
import { holdOn, isReady } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import type { Cause } from '#shared/findings.ts';
import { day } from '#shared/time.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import { brokenReferences } from './references.ts';
import { isLive, type Trouble } from './trouble.ts';
import { isUrgent } from './urgency.ts';

const daysUntil = { finished: 7, idle: 30, idleAtLowPriority: 90, unused: 90 };
const lowPriority = 3;

/** All that is wrong with one node taken alone. What is closed or retired is history, and is left as it is. */
export function inspect(call: ReadCall, node: NodeRow): Trouble[] {
  // A proposed rule is read, verified and linked when the owner accepts it.
  if (!isLive(node) || node.status === 'proposed') return [];
  const { card, author, version } = currentRevision(call.db, node);
  if (author.kind === 'telar' && version === 1) return [];
  const gap = gaps[node.type](card);
  const unread = sharesOf(call.db, node.id).aiUnreviewed;
  const troubles: (Trouble | false | undefined)[] = [
    node.type === 'work' && asStaleWork(call, node, card),
    gap && !isExplainedByChildren(call.db, node) && { cause: gap },
    ...brokenReferences(call, node, card),
    node.type === 'rule' && reachesNobody(call.db, node) && { cause: 'no_links' },
    node.type === 'resource' && asUnused(call, node),
    (unread > 0 || hasUnreadEdit(call.db, node.id)) && { cause: 'unread', amount: unread },
  ];
  return troubles.filter((trouble) => typeof trouble === 'object');
}

function lacks(...values: (string | string[] | undefined)[]): boolean {
  return values.flat().every((value) => !value?.trim());
}

const gaps: Record<NodeType, (card: Card) => Cause | false> = {
  work: ({ body, criteria }) => lacks(body, criteria) && 'no_brief',
  resource: ({ body, access, usage }) => lacks(body, access, usage) && 'no_access',
  procedure: ({ body, steps, verification }) =>
    lacks(body, steps) ? 'no_steps' : lacks(verification) && 'no_outcome',
  person: ({ body, role, contact }) => lacks(body, role, contact) && 'no_role',
  rule: ({ verification }) => lacks(verification) && 'no_verification',
};

function isExplainedByChildren(db: Reader, { id, type }: NodeRow): boolean {
  return type === 'work' && db.get(targetsOf(id, 'contains')) !== undefined;
}

/** Work that waits for other work is not stale: what it waits for may be. */
function asStaleWork({ db, now }: ReadCall, work: NodeRow, card: Card): Trouble | undefined {
  const lines = query.selectFrom('log').select('at').where('work', '=', work.id).orderBy('id', 'desc');
  const touched = Math.max(work.updated_at, work.not_before ?? 0, db.get(lines)?.at ?? 0);
  const amount = daysBetween(touched, now);
  const stale = (cause: Cause): Trouble => ({ cause: isUrgent(db, work) ? 'urgent' : cause, amount });
  if (work.status === 'review' || holdOn(db, work.id))
    return amount >= daysUntil.idle ? stale('waiting') : undefined;
  if (!isReady(work, now)) return undefined;

  const lease = latestLease(db, work.id);
  if (lease?.state === 'expired') return { cause: 'abandoned', detail: lease.session };

  const lastChild = db.get(targetsOf(work.id, 'contains').orderBy('nodes.closed_at', 'desc'));
  const sinceChildren = daysBetween(lastChild?.closed_at ?? 0, now);
  if (lastChild && criteriaOf(work, card).every(({ met }) => met)) {
    const isDue = Math.min(sinceChildren, amount) >= daysUntil.finished;
    return isDue ? { cause: 'finished', amount: sinceChildren } : undefined;
  }
  const patience = (card.priority ?? 0) >= lowPriority ? daysUntil.idleAtLowPriority : daysUntil.idle;
  return Math.min(sinceChildren, amount) >= patience ? stale('idle') : undefined;
}

function reachesNobody(db: Reader, rule: NodeRow): boolean {
  const governed = sourcesOf(rule.id, 'governed_by').where('nodes.status', '!=', 'retired');
  return rule.status === 'active' && rule.trigger === null && db.get(governed) === undefined;
}

function asUnused({ db, now }: ReadCall, resource: NodeRow): Trouble | undefined {
  // Production does its job by being left alone, and to retire it would switch the guard off.
  if (resource.environment === 'production') return undefined;
  let used = resource.updated_at;
  if (daysBetween(used, now) < daysUntil.unused) return undefined;
  if (db.get(query.selectFrom('projects').select('id').where('resource', '=', resource.id))) return undefined;
  const users = [sourcesOf(resource.id, 'uses'), targetsOf(resource.id, 'contains')];
  for (const user of users.flatMap((neighbours) => db.all(neighbours))) {
    used = Math.max(used, isLive(user) ? now : (user.closed_at ?? 0));
  }
  const amount = daysBetween(used, now);
  return amount >= daysUntil.unused ? { cause: 'unused', amount } : undefined;
}

function daysBetween(earlier: number, later: number): number {
  return Math.floor((later - earlier) / day);
}
