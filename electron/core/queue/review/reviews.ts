import type { Updateable } from 'kysely';
import { changesOf } from '#core/code/changes/changes.ts';
import { presentMark } from '#core/code/changes/tool-calls.ts';
import type { Call, Reaction } from '#core/kernel/dispatch/call.ts';
import { workFinished, workReturning } from '#core/queue/work/occasions.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import { sendComments } from './comments.ts';

export type ReviewRow = Row<'reviews'>;

export function reviewOf(db: Reader, work: string): ReviewRow | undefined {
  return db.get(query.selectFrom('reviews').selectAll().where('work', '=', work));
}

export function updateReview({ db }: Call, work: string, changes: Updateable<Tables['reviews']>): void {
  db.run(query.updateTable('reviews').set(changes).where('work', '=', work));
}

/** Takes a work out of Review, until it is finished again. */
export function settleReview(call: Call, work: string): void {
  if (reviewOf(call.db, work)?.status === 'waiting') updateReview(call, work, { status: 'settled' });
}

export const reviewReactions: Reaction[] = [
  workFinished.on(({ db, now }, work) => {
    const files = Map.groupBy(changesOf(db, work), ({ tree, path }) => `${tree}/${path}`);
    if (![...files.values()].some((changes) => changes[0]?.before !== changes.at(-1)?.after)) return;
    const waiting = { status: 'waiting', finished_at: now, code: null, stamp: null } as const;
    db.run(
      query
        .insertInto('reviews')
        .values({ work, round: 1, ...waiting })
        .onConflict((conflict) => conflict.column('work').doUpdateSet(waiting)),
    );
  }),

  workReturning.on((call, work) => {
    const review = reviewOf(call.db, work);
    sendComments(call, work);
    if (review === undefined) return;
    // When an agent takes it up again, the owner has seen no more of it than before.
    const seen = call.actor.kind === 'owner' && { round: review.round + 1, seen_up_to: presentMark(call.db) };
    updateReview(call, work, { status: 'reopened', ...seen });
  }),
];
