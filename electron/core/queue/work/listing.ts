import { sql } from 'kysely';
import { chosenProject } from '#core/identity/projects/locate.ts';
import { actingProfile } from '#core/identity/sessions/sessions.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastReview } from '#core/loom/authorship/ledger.ts';
import { presentLine } from '#core/loom/cards/log.ts';
import { requireNode, toSummary, visibleIn, type NodeRow } from '#core/loom/cards/rows.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { leaseOnWork } from '#core/queue/claims/leases.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Obstacle } from '#shared/cards.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import type { QueueItem } from '#shared/operations/queue/work.ts';
import { isReady, obstaclesTo } from './readiness.ts';
import { comesAfter, positionOf, readyWork, hasLabel } from './ready-work.ts';

const waitsFor: Partial<Record<Obstacle['code'], QueueItem['waitsFor']>> = {
  hold: 'hold',
  blocker: 'blocker',
  not_before: 'date',
  child: 'children',
  ancestor_blocked: 'ancestor',
  ancestor_not_before: 'ancestor',
};

export function listReady(call: ReadCall, input: ValidInput<'work.ready'>): Output<'work.ready'> {
  const { db, actor, place } = call;
  const { under, label, limit, cursor } = input;
  const ready = readyWork(call, {
    under,
    label,
    project: chosenProject(db, place, input.project),
    profile: actingProfile(call, input.profile) ?? (actor.kind === 'owner' || undefined),
    after: cursor === undefined ? undefined : readCursor(cursor, 3),
    limit: limit + 1,
  });
  return toPage(ready, limit, positionOf, toSummary);
}

export function listWork(call: ReadCall, input: ValidInput<'work.list'>): Output<'work.list'> {
  const { db, place } = call;
  const { status, label, project, limit, cursor } = input;
  const present = (row: NodeRow): QueueItem => toQueueItem(call, row);
  let work = query
    .selectFrom('nodes')
    .selectAll()
    .where(visibleIn(chosenProject(db, place, project)))
    .where(shownTo(call.actor))
    .limit(limit + 1);
  if (label !== undefined) work = work.where(hasLabel(label));

  if (status === 'closed') {
    work = work.where('closed_at', 'is not', null).orderBy('closed_at', 'desc').orderBy('key', 'desc');
    if (cursor !== undefined)
      work = work.where(sql<boolean>`(closed_at, key) < (${sql.join(readCursor(cursor, 2))})`);
    return toPage(db.all(work), limit, ({ closed_at, key }) => [closed_at ?? 0, key], present);
  }
  work = work.where('priority', 'is not', null).where('closed_at', 'is', null);
  if (status !== undefined) work = work.where('status', '=', status);
  if (cursor !== undefined) work = work.where(comesAfter(readCursor(cursor, 3)));
  return toPage(
    db.all(work.orderBy('priority').orderBy('created_at').orderBy('key')),
    limit,
    positionOf,
    present,
  );
}

export function listHistory({ db }: ReadCall, input: ValidInput<'work.history'>): Output<'work.history'> {
  const { id, newestFirst, limit, cursor } = input;
  requireNode(db, id, 'work');
  let lines = query
    .selectFrom('log')
    .selectAll()
    .where('work', '=', id)
    .orderBy('id', newestFirst ? 'desc' : 'asc');
  if (cursor !== undefined) lines = lines.where('id', newestFirst ? '<' : '>', readCursor(cursor, 1)[0]);
  const reviewed = lastReview(db, id).line;
  return toPage(
    db.all(lines.limit(limit + 1)),
    limit,
    (line) => [line.id],
    (line) => presentLine(line, reviewed),
  );
}

function toQueueItem({ db, now }: ReadCall, work: NodeRow): QueueItem {
  const [obstacle] = obstaclesTo(db, work, now);
  return {
    ...toSummary(work),
    ready: isReady(work, now),
    holder: work.status === 'open' ? leaseOnWork(db, work.id)?.session : undefined,
    waitsFor: obstacle && waitsFor[obstacle.code],
  };
}
