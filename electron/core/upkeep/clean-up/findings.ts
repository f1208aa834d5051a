import type { Insertable, Updateable } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { requireNode, toSummary } from '#core/loom/cards/rows.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { causes } from '#shared/findings.ts';
import { say } from '#shared/messages/say.ts';
import { storedWording } from '#shared/messages/stored.ts';
import type { Finding, Sighting } from '#shared/operations/upkeep/clean-up.ts';
import { describe, type Found } from './trouble.ts';

export type FindingRow = Row<'findings'>;

export const allFindings = query.selectFrom('findings').selectAll();

export function storeFinding(
  { db }: Call,
  { cause, node, nodeStamp, other, otherStamp, amount, detail }: Found,
  origin: Pick<Insertable<Tables['findings']>, 'run' | 'proposed_by'>,
): FindingRow {
  const id = nextId(db, 'finding');
  const subjects = { node, node_stamp: nodeStamp, other, other_stamp: otherStamp };
  return db.returning(
    query
      .insertInto('findings')
      .values({ id, kind: causes[cause].kind, cause, ...subjects, amount, detail, ...origin, state: 'open' })
      .returningAll(),
  );
}

export function requireFinding(db: Reader, id: string): FindingRow {
  const finding = db.get(allFindings.where('id', '=', id));
  if (finding !== undefined) return finding;
  const hint = 'Scanning again renumbers what was undecided: telar gc findings --owner';
  throw new TelarError('not_found', say('cleanUp.noSuchFinding', { id }), hint);
}

export function updateFinding(call: Call, id: string, changes: Updateable<Tables['findings']>): FindingRow {
  call.changed(id);
  return call.db.returning(query.updateTable('findings').set(changes).where('id', '=', id).returningAll());
}

export function findingsOn(db: Reader, node: string): FindingRow[] {
  return [...db.all(allFindings.where('node', '=', node)), ...db.all(allFindings.where('other', '=', node))];
}

export function asFound(row: FindingRow): Found {
  return {
    cause: row.cause,
    node: row.node,
    nodeStamp: row.node_stamp,
    other: row.other ?? undefined,
    otherStamp: row.other_stamp ?? undefined,
    amount: row.amount ?? undefined,
    detail: row.detail ?? undefined,
  };
}

/** The same for one trouble on the same nodes as they stood, whichever of a pair comes first. */
export function identityOf({ cause, node, nodeStamp, other, otherStamp, detail }: Found): string {
  const what = ['broken_reference', 'code'].includes(causes[cause].kind) ? detail : '';
  return [cause, what, ...[`${node} ${nodeStamp}`, `${other} ${otherStamp}`].sort()].join('\n');
}

/** Returns a test for what the owner chose to keep and has not changed since. */
export function keptFindings(db: Reader): (found: Found) => boolean {
  const kept = new Set(
    db
      .all(allFindings.where('state', '=', 'kept'))
      .map(asFound)
      .map(identityOf),
  );
  return (found) => kept.has(identityOf(found));
}

export function presentSighting(db: Reader, found: Found): Sighting {
  const sighting = describe(found);
  return { ...sighting, titles: sighting.nodes.map((id) => requireNode(db, id).title) };
}

export function presentFinding(db: Reader, row: FindingRow): Finding {
  const sighting = presentSighting(db, asFound(row));
  return {
    id: row.id,
    ...sighting,
    fix: row.fix ?? sighting.fix,
    subject: toSummary(requireNode(db, row.node)),
    state: row.state,
    skipped: row.skipped ?? undefined,
    skippedWording: storedWording(row.skipped, row.skipped_wording),
    proposedBy: row.proposed_by ?? undefined,
  };
}
