import type { LoomNode } from '#shared/cards.ts';
import type { Reply } from '#shared/operations/index.ts';

/** A work, with what the owner has seen and said of its code. */
export interface Reviewed {
  work: LoomNode;
  review: Reply<'review.get'>;
}
