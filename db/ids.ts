import { sql } from 'kysely';
import { prepared } from './prepared.ts';
import { query } from './query.ts';
import type { Writer } from './store.ts';
import type { Row } from './tables.ts';

const count = prepared(({ name }: { name: string }) =>
  query
    .insertInto('counters')
    .values({ name, last: 1 })
    .onConflict((conflict) => conflict.doUpdateSet((eb) => ({ last: eb('last', '+', 1) })))
    .returning('last'),
);

/** The next id of a kind, such as work-12. No id is given out twice. */
export function nextId(db: Writer, kind: string): string {
  return `${kind}-${db.returning(count({ name: kind })).last}`;
}

/** Takes ids that were given out elsewhere out of use. */
export function raiseCounter(db: Writer, counter: Row<'counters'>): void {
  const raised = { last: sql<number>`max(last, excluded.last)` };
  db.run(
    query
      .insertInto('counters')
      .values(counter)
      .onConflict((conflict) => conflict.doUpdateSet(raised)),
  );
}
