import { isDeepStrictEqual } from 'node:util';
import { readCursor } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import type { Output } from '#shared/operations/index.ts';
import { iso } from '#shared/time.ts';
import { readRevision } from './cards.ts';
import type { NodeRow } from './rows.ts';

export function listRevisions(
  db: Reader,
  node: NodeRow,
  limit: number,
  cursor?: string,
): Output<'node.revisions'> {
  const newest = cursor === undefined ? node.version : Math.min(readCursor(cursor, 1)[0] - 1, node.version);
  const oldest = Math.max(newest - limit + 1, 1);
  const items: Output<'node.revisions'>['items'] = [];
  let before: Partial<Card> = oldest > 1 ? readRevision(db, node.id, oldest - 1).card : {};
  for (let version = oldest; version <= newest; version++) {
    const { card, author, at, correction } = readRevision(db, node.id, version);
    items.unshift({
      version,
      at: iso(at),
      author: author.name,
      authorKind: author.kind,
      changed: changedFields(before, card),
      events: eventsAt(db, node.id, version),
      correction,
    });
    before = card;
  }
  return { items, next: oldest > 1 ? String(oldest) : undefined };
}

function changedFields(before: Partial<Card>, after: Card): (keyof Card)[] {
  const fields = Object.keys({ ...before, ...after }) as (keyof Card)[];
  return fields.filter((field) => !isDeepStrictEqual(before[field], after[field]));
}

function eventsAt(
  db: Reader,
  node: string,
  version: number,
): Output<'node.revisions'>['items'][number]['events'] {
  const events = db.all(
    query
      .selectFrom('card_events')
      .selectAll()
      .where((eb) => eb.and({ node, version }))
      .orderBy('key'),
  );
  return events.length === 0
    ? undefined
    : events.map(({ event, author, at }) => ({ event, author, at: iso(at) }));
}
