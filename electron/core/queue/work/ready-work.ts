import { sql, type Expression, type SqlBool } from 'kysely';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { descendantsOf } from '#core/loom/links/graph.ts';
import { query } from '#db/query.ts';

export type QueuePosition = [priority: number, createdAt: number, key: number];

export interface ReadyFilter {
  project?: string;
  /** Work for a profile is offered only to that profile. `true` stands for any, as the owner sees it. */
  profile?: string | true;
  under?: string;
  label?: string;
  after?: QueuePosition;
  limit: number;
}

export function positionOf({ priority, created_at, key }: NodeRow): QueuePosition {
  return [priority ?? 0, created_at, key];
}

export function comesAfter(position: QueuePosition): Expression<SqlBool> {
  return sql`(priority, created_at, key) > (${sql.join(position)})`;
}

export const hasLabel = (label: string): Expression<SqlBool> =>
  sql`${label} in (select value from json_each(labels))`;

export function readyWork(
  { db, now, actor }: ReadCall,
  { project, profile, under, label, after, limit }: ReadyFilter,
): NodeRow[] {
  let ready = query.selectFrom('nodes').selectAll().where('ready_at', '<=', now).where(shownTo(actor));
  if (profile !== true) {
    ready = ready.where((eb) => eb.or([eb('profile', 'is', null), eb('profile', '=', profile ?? null)]));
  }
  if (under !== undefined) ready = ready.where('id', 'in', descendantsOf(requireNode(db, under, 'work').id));
  if (label !== undefined) ready = ready.where(hasLabel(label));
  if (after !== undefined) ready = ready.where(comesAfter(after));
  // Two ordered index walks, which SQLite merges. An `or` would make it sort all the ready work.
  const visible =
    project === undefined
      ? ready
      : ready.where('project', '=', project).unionAll(ready.where('project', 'is', null));
  return db.all(visible.orderBy('priority').orderBy('created_at').orderBy('key').limit(limit));
}
