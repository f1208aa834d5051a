import type { Reaction } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import {
  cardAdded,
  cardEdited,
  cardEditing,
  cardMoving,
  cardRetiring,
  linkAdded,
  linkRemoved,
  workReplaced,
} from '#core/loom/cards/occasions.ts';
import { unclearedCalling } from '#core/loom/confidentiality/occasions.ts';
import { releaseIfHidden } from '#core/queue/claims/clearance.ts';
import { expectLeasesApart } from '#core/queue/claims/collisions.ts';
import { expectNotDefault } from '#core/queue/claims/default-links.ts';
import { expectHolder, latestLease } from '#core/queue/claims/leases.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { markCancelled } from './cancelling.ts';
import { expectChildrenClosed } from './closing.ts';
import { settle } from './readiness.ts';

/** What a change to the loom means for the queue. */
export const workReactions: Reaction[] = [
  cardAdded.on((call, { id }) => settle(call, [id])),

  // Anyone may edit a card, but not a holder that lost the work to another and may not know it yet.
  cardEditing.on((call, node) => {
    if (node.status === 'open' && latestLease(call.db, node.id, call.actor.name)?.state === 'lost')
      expectHolder(call, node);
  }),

  cardEdited.on((call, { id, type, status }) => {
    settle(call, [id]);
    if (status === 'open' || type === 'resource' || status === 'retired') expectLeasesApart(call.db);
  }),

  cardRetiring.on(({ db }, node) => expectNotDefault(db, node)),

  cardMoving.on(({ db }, node) => {
    expectNotDefault(db, node);
    if (node.status !== 'open') return;
    const hint = `Move it once it is released: telar work release ${node.id}`;
    throw new TelarError('conflict', say('queue.claimedStays', { node: node.id }), hint);
  }),

  linkAdded.on((call, { source, relation, target }) => {
    if (relation === 'contains' || relation === 'blocked_by') settle(call, [source.id, target.id]);
    const mayAddResource = target.type === 'resource' || target.type === 'procedure';
    if (mayAddResource && (source.type !== 'work' || source.status === 'open')) expectLeasesApart(call.db);
  }),

  linkRemoved.on((call, { from, to }) => settle(call, [from, to])),

  workReplaced.on((call, { old, successor }) => {
    if (old.status === 'closed') return;
    expectChildrenClosed(call.db, old);
    markCancelled(call, old, say('log.replaced', { successor: successor.id }), telarAuthor);
  }),

  unclearedCalling.on(releaseIfHidden),
];
