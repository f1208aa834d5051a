import type { Call } from '#core/kernel/dispatch/call.ts';
import { tell, type Message } from '#core/queue/inbox/messages.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { minute } from '#shared/time.ts';
import { leaseOnWork, renewLease, type LeaseRow } from './leases.ts';

// The queue's view of batches and questions: time spent waiting for the owner is not the holder's silence.

const requestTables = ['batches', 'questions'] as const;
const silentAfter = 5 * minute;

export function isWaitingForOwner(db: Reader, { work, session }: LeaseRow): boolean {
  return requestTables.some((table) =>
    db.get(
      query
        .selectFrom(table)
        .select('id')
        .where((eb) => eb.and({ work, session, status: 'pending' })),
    ),
  );
}

export function isSilent(db: Reader, lease: LeaseRow, now: number): boolean {
  return now - lease.renewed_at >= silentAfter && !isWaitingForOwner(db, lease);
}

/** Tells the session that asked, and whoever holds the work by now, whose time starts afresh. */
export function ownerAnswered(
  call: Call,
  { id, work, session }: { id: string; work: string; session: string },
  answer: Pick<Message, 'text' | 'stopsClose'>,
): void {
  const lease = leaseOnWork(call.db, work);
  for (const each of new Set([session, lease?.session ?? session]))
    tell(call, each, { ...answer, work, source: id });
  if (lease !== undefined) renewLease(call.db, lease, call.now);
  call.changed(work);
}

/** Closed work has nothing left to ask. */
export function withdrawRequests(call: Call, work: string): void {
  for (const table of requestTables) {
    const pending = query
      .selectFrom(table)
      .select('id')
      .where((eb) => eb.and({ work, status: 'pending' }));
    for (const { id } of call.db.all(pending)) {
      call.db.run(query.updateTable(table).set({ status: 'expired' }).where('id', '=', id));
      call.changed(id);
    }
  }
}
