import { sql, type Updateable } from 'kysely';
import { findSession } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import type { Lease } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { iso } from '#shared/time.ts';
import { claimLost } from './occasions.ts';

export type LeaseRow = Row<'leases'>;

// SQLite uses a partial index only when the query spells its condition as a literal.
export const liveLeases = query.selectFrom('leases').selectAll().where('state', '=', sql.lit('live'));

const leases = query.selectFrom('leases').selectAll();
const standing = prepared(({ session }: { session: string }) =>
  leases.where('session', '=', session).where(sql<boolean>`state in ('live', 'expired')`),
);
const latest = prepared(({ work }: { work: string }) =>
  leases.where('work', '=', work).orderBy('generation', 'desc'),
);
const latestOfSession = prepared(({ work, session }: { work: string; session: string }) =>
  leases.where('work', '=', work).where('session', '=', session).orderBy('generation', 'desc'),
);

export function leaseOnWork(db: Reader, work: string): LeaseRow | undefined {
  return db.get(liveLeases.where('work', '=', work));
}

/** The one lease that a session holds or may still regain. */
export function standingLease(db: Reader, session: string): LeaseRow | undefined {
  return db.get(standing({ session }));
}

export function leaseOfSession(db: Reader, session: string): LeaseRow | undefined {
  const lease = standingLease(db, session);
  return lease?.state === 'live' ? lease : undefined;
}

export function latestLease(db: Reader, work: string, session?: string): LeaseRow | undefined {
  return db.get(session === undefined ? latest({ work }) : latestOfSession({ work, session }));
}

export function updateLease(db: Writer, lease: LeaseRow, changes: Updateable<Tables['leases']>): LeaseRow {
  return db.returning(
    query
      .updateTable('leases')
      .set(changes)
      .where('work', '=', lease.work)
      .where('generation', '=', lease.generation)
      .returningAll(),
  );
}

/** A lease ends with the time that its session was delegated, after which its holder could not even release it. */
export function expiryFor(db: Reader, session: string, wanted: number): number {
  return Math.min(wanted, findSession(db, session)?.expires_at ?? wanted);
}

export function renewLease(db: Writer, lease: LeaseRow, now: number): LeaseRow {
  return updateLease(db, lease, {
    state: 'live',
    ended_at: null,
    renewed_at: now,
    expires_at: expiryFor(db, lease.session, now + lease.ttl),
  });
}

/** Ends the lease on a work, or the right of an expired holder to regain it. */
export function endLease(call: Call, work: string): LeaseRow | undefined {
  const { db, now, actor } = call;
  const lease = latestLease(db, work);
  if (lease?.state !== 'live' && lease?.state !== 'expired') return undefined;
  const isOwn = actor.kind === 'agent' && actor.name === lease.session;
  const ended = updateLease(db, lease, { state: isOwn ? 'ended' : 'lost', ended_at: now });
  if (!isOwn) claimLost.raise(call, ended);
  return ended;
}

/** Refuses an agent that does not hold the work. The owner needs no lease. */
export function expectHolder({ db, actor }: ReadCall, work: NodeRow, generation?: number): void {
  if (actor.kind !== 'agent') return;
  const own = latestLease(db, work.id, actor.name);
  if (own?.state === 'live' && (generation ?? own.generation) === own.generation) return;

  const holder = leaseOnWork(db, work.id)?.session;
  const state =
    holder === undefined
      ? say('queue.hasStatus', { status: work.status })
      : say('queue.heldBy', { session: holder });
  const hint =
    work.status === 'pending'
      ? `telar work claim ${work.id}`
      : `You can still leave a note: telar work log ${work.id} TEXT --kind note`;
  if (own === undefined)
    throw new TelarError('no_work', say('queue.notHolder', { work: work.id, state }), hint);
  if (own.state === 'live') {
    const message = say('queue.generationOver', {
      generation: generation ?? own.generation,
      work: work.id,
      present: own.generation,
    });
    throw new TelarError('lease_lost', message, `telar work claim ${work.id}`);
  }
  throw new TelarError('lease_lost', say('queue.claimEnded', { work: work.id, state }), hint);
}

/** For what any agent may do to work that nobody holds, and only its holder otherwise. */
export function expectHolderIfHeld(call: ReadCall, work: NodeRow, generation?: number): void {
  if (work.status === 'open' || generation !== undefined) expectHolder(call, work, generation);
}

export function presentLease(lease: LeaseRow): Lease {
  return {
    generation: lease.generation,
    expiresAt: iso(lease.expires_at),
    session: lease.session,
    renewedAt: iso(lease.renewed_at),
  };
}
