import { sql } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { appendLine, appendTelarLine, countLines, lastLines } from '#core/loom/cards/log.ts';
import { requireNode, updateNode } from '#core/loom/cards/rows.ts';
import { putOnHold } from '#core/queue/work/holds.ts';
import { settle } from '#core/queue/work/readiness.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import { say } from '#shared/messages/say.ts';
import { second } from '#shared/time.ts';
import { writtenLineKinds } from '#shared/vocabulary.ts';
import { findCollision, footprintOf } from './collisions.ts';
import { liveLeases, renewLease, standingLease, updateLease, type LeaseRow } from './leases.ts';
import { claimLost } from './occasions.ts';
import { isWaitingForOwner } from './owner-waits.ts';

const expiriesBeforeHold = 3;

const leasesRunOut = prepared(({ now }: { now: number }) => liveLeases.where('expires_at', '<=', now));

/** Expires the leases whose holders went silent. `pause` is time that does not count against them. */
export function expireLeases(call: Call, pause: number): void {
  const { db, now } = call;
  if (pause !== 0) {
    db.run(
      query
        .updateTable('leases')
        .set((eb) => ({ renewed_at: eb('renewed_at', '+', pause), expires_at: eb('expires_at', '+', pause) }))
        .where('state', '=', sql.lit('live')),
    );
  }
  for (const lease of db.all(leasesRunOut({ now }))) {
    const isForgiven = isWaitingForOwner(db, lease) && renewLease(db, lease, now).expires_at > now;
    if (!isForgiven) expire(call, lease);
  }
}

/** No holder could call while there was no core, so each starts afresh with a new one. */
export function forgiveDowntime(db: Writer, now: number): void {
  for (const lease of db.all(liveLeases)) renewLease(db, lease, now);
}

/** Time that a holder spent on its work between two calls. */
export interface Stint {
  work: string;
  length: number;
}

/** Any call by a holder renews its lease, or regains one that expired and that nobody has taken. */
export function renewOrRegain(call: Call): Stint | undefined {
  const { db, now } = call;
  const lease = standingLease(db, call.actor.name);
  if (lease?.state === 'expired') regain(call, lease);
  if (lease?.state !== 'live') return undefined;
  const length = now - lease.renewed_at;
  // A renewal is a write to disk. One that would move the expiry by next to nothing is not worth it.
  if (length < Math.min(lease.ttl / 100, second)) return undefined;
  renewLease(db, lease, now);
  return isWaitingForOwner(db, lease) ? undefined : { work: lease.work, length };
}

function expire(call: Call, lease: LeaseRow): void {
  const { work, session } = lease;
  claimLost.raise(call, updateLease(call.db, lease, { state: 'expired', ended_at: call.now }));
  updateNode(call, work, { status: 'pending' });
  appendTelarLine(call, work, 'expired', say('log.expired', { session }));
  if (fruitlessExpiries(call.db, work) < expiriesBeforeHold) return void settle(call, [work]);
  putOnHold(call, work, {
    author: telarAuthor,
    evidence: say('log.keepsExpiring', { times: expiriesBeforeHold, session }),
    needed: say('log.askWhySilent'),
  });
}

function fruitlessExpiries(db: Reader, work: string): number {
  const signsOfLife = [...writtenLineKinds, 'resumed' as const].flatMap((kind) =>
    lastLines(db, work, kind, 1),
  );
  return countLines(db, work, 'expired', Math.max(0, ...signsOfLife.map(({ id }) => id)));
}

function regain(call: Call, lease: LeaseRow): void {
  const { db } = call;
  const isFree = requireNode(db, lease.work).status === 'pending';
  if (!isFree || findCollision(db, footprintOf(db, lease)))
    return void updateLease(db, lease, { state: 'lost' });
  renewLease(db, lease, call.now);
  updateNode(call, lease.work, { status: 'open', ready_at: null });
  appendLine(call, lease.work, {
    kind: 'regained',
    text: say('log.regained'),
    boilerplate: true,
  });
}
