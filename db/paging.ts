import { TelarError } from '#shared/errors.ts';
import type { Page } from '#shared/fields.ts';
import { say } from '#shared/messages/say.ts';

/** A cursor is the sort key of the last item of a page, so a page costs the same wherever it falls. */
export function readCursor(cursor: string, length: 1): [number];
export function readCursor(cursor: string, length: 2): [number, number];
export function readCursor(cursor: string, length: 3): [number, number, number];
export function readCursor(cursor: string, length: number): number[] {
  const parts = cursor.split('_');
  if (parts.length === length && parts.every((part) => /^-?\d{1,15}$/.test(part))) return parts.map(Number);
  throw new TelarError(
    'invalid',
    say('store.foreignCursor'),
    'Pass the `next` of the page before, or leave it out to start again.',
  );
}

/** Makes a page from a query for `limit + 1` rows. The extra row only shows that there is more. */
export function toPage<Found, Item>(
  rows: Found[],
  limit: number,
  sortKey: (row: Found) => number[],
  present: (row: Found) => Item,
): Page<Item> {
  const items = rows.slice(0, limit).map((row) => present(row));
  const last = rows[limit - 1];
  return rows.length > limit && last !== undefined ? { items, next: sortKey(last).join('_') } : { items };
}
