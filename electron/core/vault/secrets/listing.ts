import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { editNode } from '#core/loom/cards/editing.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { iso } from '#shared/time.ts';
import { currentVault } from './data-key.ts';

/** For each name of a secret, the active resources that list it. */
export function resourcesBySecret(db: Reader): Map<string, NodeRow[]> {
  const resources = query
    .selectFrom('nodes')
    .selectAll()
    .where('status', '=', 'active')
    .where('type', '=', 'resource');
  const bySecret = new Map<string, NodeRow[]>();
  for (const resource of db.all(resources)) {
    for (const name of cardOf(db, resource).secrets ?? [])
      bySecret.set(name, [...(bySecret.get(name) ?? []), resource]);
  }
  return bySecret;
}

export function listOnResource(call: Call, id: string, names: string[]): void {
  const resource = requireNode(call.db, id, 'resource');
  const secrets = [...new Set([...(cardOf(call.db, resource).secrets ?? []), ...names])];
  editNode(call, resource, { secrets }, {});
}

export function listSecrets(
  { db }: ReadCall,
  { limit, cursor }: ValidInput<'secret.list'>,
): Output<'secret.list'> {
  const rows = query
    .selectFrom('secrets')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('secret_events as events')
        .select('at')
        .whereRef('events.name', '=', 'secrets.name')
        .where('event', '=', 'used')
        .orderBy('events.key', 'desc')
        .limit(1)
        .as('used_at'),
    )
    .where('vault', '=', currentVault(db)?.key ?? 0)
    .where('key', '>', cursor === undefined ? 0 : readCursor(cursor, 1)[0])
    .orderBy('key')
    .limit(limit + 1);
  const resources = resourcesBySecret(db);
  return toPage(
    db.all(rows),
    limit,
    ({ key }) => [key],
    ({ name, version, updated_at, used_at }) => ({
      name,
      version,
      updatedAt: iso(updated_at),
      lastUsedAt: iso(used_at),
      resources: (resources.get(name) ?? []).map(({ id, title }) => ({ id, title })),
    }),
  );
}

export function listHistory(
  { db }: ReadCall,
  { name, limit, cursor }: ValidInput<'secret.history'>,
): Output<'secret.history'> {
  let events = query
    .selectFrom('secret_events')
    .selectAll()
    .orderBy('key', 'desc')
    .limit(limit + 1);
  if (name !== undefined) events = events.where('name', '=', name);
  if (cursor !== undefined) events = events.where('key', '<', readCursor(cursor, 1)[0]);
  return toPage(
    db.all(events),
    limit,
    ({ key }) => [key],
    (row) => ({
      id: row.key,
      name: row.name,
      event: row.event,
      by: row.author,
      work: row.work ?? undefined,
      command: row.command ?? undefined,
      at: iso(row.at),
    }),
  );
}
