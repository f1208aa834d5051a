import { sql } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode, updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, parentOf, targetsOf, unclosed } from '#core/loom/links/graph.ts';
import { endLease, leaseOnWork } from '#core/queue/claims/leases.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import type { Obstacle } from '#shared/cards.ts';
import { say } from '#shared/messages/say.ts';
import { iso } from '#shared/time.ts';
import type { NodeStatus } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';

const obstaclesOfAKind = 10;

const holdOf = prepared(({ work }: { work: string }) =>
  query.selectFrom('holds').selectAll().where('work', '=', work),
);
const unclosedBy = prepared(({ id, relation }: { id: string; relation: 'contains' | 'blocked_by' }) =>
  unclosed(targetsOf(id, relation)),
);

const parentsStart = sql`(select parent.starts_at from links cross join nodes as parent on parent.id = links.source
  where links.target = nodes.id and links.relation = 'contains')`;
const inheritedStart = sql`case status when 'blocked' then null when 'closed' then ${parentsStart}
  else max(${parentsStart}, coalesce(not_before, 0)) end`;
const startChildren = prepared(({ parents }: { parents: string }) =>
  raw(sql`
    update nodes set starts_at = ${inheritedStart}, ready_at = case when status = 'pending' and not exists (
        select 1 from links cross join nodes as child on child.id = links.target
        where links.source = nodes.id and links.relation = 'contains' and child.status != 'closed'
      ) then ${inheritedStart} end
    where id in (select target from links where source in ${entriesOf(parents)} and relation = 'contains')
      and starts_at is not ${inheritedStart}`),
);
const childrenOf = prepared(({ parents }: { parents: string }) =>
  query
    .selectFrom('links')
    .select('target')
    .where('source', 'in', entriesOf(parents))
    .where('relation', '=', 'contains'),
);

/**
 * Brings `blocked` and readiness up to date for work whose status, dates, links or hold have changed, and for
 * its descendants. Readiness is stored so that the queue is read from an index. Returns the work that it freed.
 */
export function settle(call: Call, ids: Iterable<string>): string[] {
  const { db } = call;
  const freed: string[] = [];
  for (const id of ids) {
    const work = requireNode(db, id);
    if (work.type !== 'work') continue;
    const status = settledStatus(db, work);
    const starts_at = startOf(work, status, parentOf(db, id));
    const isOffered = status === 'pending' && db.get(unclosedBy({ id, relation: 'contains' })) === undefined;
    const ready_at = isOffered ? starts_at : null;
    if (status === work.status && starts_at === work.starts_at && ready_at === work.ready_at) continue;

    updateNode(call, id, { status, starts_at, ready_at });
    if (work.status === 'blocked' && status === 'pending') freed.push(id);
    if (status === 'blocked') endLease(call, id);
    if (status === 'blocked' && work.status === 'open') {
      appendTelarLine(call, id, 'released', say('log.blocked'));
    }
    if (starts_at !== work.starts_at) handDownStart(call, [id]);
  }
  return freed;
}

/** Does for the descendants what `startOf` does for one work, with a statement for each generation. */
export function handDownStart(call: Call, ids: string[]): void {
  for (let parents = JSON.stringify(ids); call.db.run(startChildren({ parents })) > 0;) {
    const children = call.db.all(childrenOf({ parents })).map(({ target }) => target);
    for (const child of children) call.changed(child);
    parents = JSON.stringify(children);
  }
}

function settledStatus(db: Reader, { id, status }: NodeRow): NodeStatus {
  if (status === 'closed' || status === 'review') return status;
  if (holdOn(db, id) ?? db.get(unclosedBy({ id, relation: 'blocked_by' }))) return 'blocked';
  return status === 'blocked' ? 'pending' : status;
}

function startOf(work: NodeRow, status: NodeStatus, parent: NodeRow | undefined): number | null {
  const inherited = parent === undefined ? 0 : parent.starts_at;
  if (status === 'blocked' || inherited === null) return null;
  return status === 'closed' ? inherited : Math.max(inherited, work.not_before ?? 0);
}

export function holdOn(db: Reader, work: string): Row<'holds'> | undefined {
  return db.get(holdOf({ work }));
}

export function isReady(work: NodeRow, now: number): boolean {
  return work.ready_at !== null && work.ready_at <= now;
}

/** Everything that keeps work from being ready. */
type WordedObstacle = Omit<Obstacle, 'message'> & { said: Message };

export function obstaclesTo(db: Reader, work: NodeRow, now: number): WordedObstacle[] {
  if (isReady(work, now)) return [];
  if (work.status === 'closed') return [{ code: 'closed', said: say('queue.isClosed') }];
  if (work.status === 'review') return [{ code: 'in_review', said: say('queue.awaitsAcceptance') }];
  if (work.status === 'open') {
    return [
      { code: 'claimed', said: say('queue.heldBy', { session: leaseOnWork(db, work.id)?.session ?? '' }) },
    ];
  }

  const obstacles: WordedObstacle[] = [];
  const hold = holdOn(db, work.id);
  if (hold)
    obstacles.push({ code: 'hold', said: say('queue.onHold', { needed: hold.needed.slice(0, 200) }) });
  for (const { id } of db.all(unclosed(targetsOf(work.id, 'blocked_by')).limit(obstaclesOfAKind))) {
    obstacles.push({ code: 'blocker', node: id, said: say('queue.blockedBy', { id }) });
  }
  const until = postponement(work, now);
  if (until) obstacles.push({ code: 'not_before', until, said: say('queue.postponed', { until }) });
  for (const { id } of db.all(unclosed(targetsOf(work.id, 'contains')).limit(obstaclesOfAKind))) {
    obstacles.push({ code: 'child', node: id, said: say('queue.childOpen', { id }) });
  }
  return [...obstacles, ...ancestorsOf(db, work.id).flatMap((ancestor) => inheritedFrom(ancestor, now))];
}

function inheritedFrom(ancestor: NodeRow, now: number): WordedObstacle[] {
  const { id: node, status } = ancestor;
  if (status === 'blocked')
    return [{ code: 'ancestor_blocked', node, said: say('queue.ancestorBlocked', { node }) }];
  const until = postponement(ancestor, now);
  if (until === undefined) return [];
  const said = say('queue.ancestorPostponed', { node, until });
  return [{ code: 'ancestor_not_before', node, until, said }];
}

function postponement({ status, not_before }: NodeRow, now: number): string | undefined {
  return status !== 'closed' && not_before !== null && not_before > now ? iso(not_before) : undefined;
}
