import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf, readRevision } from '#core/loom/cards/cards.ts';
import { updateNode } from '#core/loom/cards/rows.ts';
import { indexCard } from '#core/loom/cards/search.ts';
import { query } from '#db/query.ts';
import type { Aspect } from './entry.ts';
import { renameRecord, type ImportRecord } from './records.ts';
import type { SourceItem } from './source.ts';

// What an import knows of an item's place at its source: its name there, and how recent its data is.

export const nameAspect: Aspect = ({ entry: { item }, work, baseline }) => {
  const { repository = baseline.repository } = item;
  if (work.external_id?.toLowerCase() === item.id.toLowerCase())
    return repository === baseline.repository ? undefined : { remember: { repository } };
  return {
    remember: { repository },
    apply(call) {
      renameRecord(call.db, work.id, item.id);
      call.db.run(query.deleteFrom('card_search').where('rowid', '=', work.key));
      indexCard(call.db, updateNode(call, work.id, { external_id: item.id }), cardOf(call.db, work));
    },
  };
};

export const recencyAspect: Aspect = ({ entry: { item }, baseline }) => {
  const asOf = knownAsOf(item);
  return asOf === undefined || asOf === baseline.asOf ? undefined : { remember: { asOf } };
};

/** The last moment at which the source is known to have changed the item. */
export function knownAsOf({ created, updated, closing }: SourceItem): number | undefined {
  const stamps = [created, updated, closing].flatMap((date) => date?.stamp ?? []);
  return stamps.length === 0 ? undefined : Math.max(...stamps);
}

/** Whether an earlier import has brought a later state of the item. */
export function isOutdated(
  { db, now }: ReadCall,
  item: SourceItem,
  { node, baseline }: ImportRecord,
): boolean {
  if (item.wasNeverClosed && baseline.closed) return true;
  if (item.updated === undefined) return false;
  // A record of format 1 has no `asOf`, but its first revision and its closing bear the source's dates.
  const firstState = baseline.createdAt === undefined ? 0 : readRevision(db, node, 1).at;
  const { asOf = Math.max(firstState, baseline.closedAt ?? 0) } = baseline;
  // A date that has not come yet is a mistake, and must not freeze the item.
  return asOf <= now && (knownAsOf(item) ?? asOf) < asOf;
}
