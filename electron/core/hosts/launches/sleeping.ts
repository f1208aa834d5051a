import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { isWaitingForOwner } from '#core/queue/claims/owner-waits.ts';
import { hasUnheardWords } from '#core/queue/inbox/messages.ts';
import { isReady } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { say } from '#shared/messages/say.ts';
import { endingByWork, type Ending } from './endings.ts';
import { liveLaunches, type LaunchRow } from './launches.ts';

/** Whether a run of the autopilot has fewer agents at work than it may. One that waits takes no place. */
export function hasRoom(db: Reader, autopilot: string | null): boolean {
  const run =
    autopilot === null
      ? undefined
      : db.get(query.selectFrom('autopilots').select('parallel').where('id', '=', autopilot));
  return (
    run === undefined ||
    db.all(liveLaunches.where('autopilot', '=', autopilot).where('status', '!=', 'waiting')).length <
      run.parallel
  );
}

/** What a launch that waits should do now: go on, end, or neither. */
export function whatNext(call: ReadCall, launch: LaunchRow): 'wake' | Ending | undefined {
  const { db, now } = call;
  const { id, role, waits_for, wakes_at, stop_wording } = launch;
  const work = requireNode(db, launch.work);
  const lease = leaseOfSession(db, id);
  const wake = hasRoom(db, launch.autopilot) ? 'wake' : undefined;
  const byWork = endingByWork(call, launch);
  const needsNoClaim = role === 'reviewer' || (role === 'planner' && byWork?.status === 'finished');
  if (stop_wording !== null || work.cancelled || (byWork?.status === 'finished' && role !== 'planner'))
    return byWork;

  if (lease === undefined && !needsNoClaim) {
    if (work.status === 'open') return { status: 'stopped', reason: say('launches.claimLost') };
    if (waits_for === 'hold' || waits_for === 'turn') return isReady(work, now) ? wake : undefined;
    return byWork;
  }
  if (waits_for === 'rate_limit') return now >= (wakes_at ?? 0) ? wake : undefined;
  const hasHeard = hasUnheardWords({ ...call, actor: { kind: 'agent', name: id, sight: 'cleared' } });
  return waits_for !== 'answer' || hasHeard || !lease || !isWaitingForOwner(db, lease) ? wake : undefined;
}
