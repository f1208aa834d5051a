import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastLines } from '#core/loom/cards/log.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { leaseOnWork, presentLease } from '#core/queue/claims/leases.ts';
import type { Reader } from '#db/store.ts';
import type { Card, WorkState } from '#shared/cards.ts';
import { storedWording } from '#shared/messages/stored.ts';
import { iso } from '#shared/time.ts';
import type { Wording } from '#shared/wording.ts';
import { criteriaOf } from './criteria.ts';
import { wordingsOfHold } from './holds.ts';
import { holdOn, isReady, obstaclesTo } from './readiness.ts';

export function stateOf({ db, now }: ReadCall, work: NodeRow, card: Card): WorkState {
  const lease = leaseOnWork(db, work.id);
  const hold = holdOn(db, work.id);
  return {
    ready: isReady(work, now),
    whyNot: obstaclesTo(db, work, now).map(({ said, ...obstacle }) => ({ ...obstacle, message: said.text })),
    met: criteriaOf(work, card).flatMap(({ number, met }) => (met ? [number] : [])),
    lease: lease && presentLease(lease),
    hold: hold && {
      evidence: hold.evidence,
      needed: hold.needed,
      author: hold.author,
      at: iso(hold.at),
      ...wordingsOfHold(db, hold),
    },
    resultWording: work.status === 'closed' ? wordingOfResult(db, work, card) : undefined,
    closedAt: iso(work.closed_at),
    cancelled: work.cancelled === 1 || undefined,
  };
}

/** A result that Telar wrote repeats the line that closed the work. */
export function wordingOfResult(
  db: Reader,
  { id, cancelled }: NodeRow,
  { result }: Card,
): Wording | undefined {
  const [line] = lastLines(db, id, cancelled ? 'cancelled' : 'closed', 1);
  return storedWording(result ?? null, line?.wording);
}
