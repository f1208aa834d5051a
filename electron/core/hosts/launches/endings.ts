import { asksSomething } from '#core/hosts/lifecycle/requests.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastLines } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { isWaitingForOwner } from '#core/queue/claims/owner-waits.ts';
import { hasUnheardWords } from '#core/queue/inbox/messages.ts';
import { isDraft } from '#core/queue/plans/plans.ts';
import { holdOn } from '#core/queue/work/readiness.ts';
import { TelarError } from '#shared/errors.ts';
import { hostSigns } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import { iso, second } from '#shared/time.ts';
import type { LaunchWait } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';
import { isRateLimited, isSignedOut, isTooOld, resetIn } from './host-faults.ts';
import { storedMessage, type LaunchRow } from './launches.ts';
import type { Progress } from './turns.ts';

/** Any other launch of that host would fail in the same way. */
export class HostFault extends TelarError {}

/** Why Telar ended a process. Where it was `asked` to, the rows say by whom. */
export type Cut = 'asked' | 'silent' | 'unguarded';

export type Ending =
  | { status: 'finished' | 'stopped'; reason?: Message; isHostsFault?: boolean }
  | { status: 'failed'; reason: Message; isHostsFault?: boolean }
  /** With a `question`, its work goes on hold with it. */
  | { status: 'waiting'; waitsFor: LaunchWait; reason?: Message; wakesAt?: number; question?: string };

/** How a launch stands by its work alone, whatever its host is doing. Undefined while that is still its to do. */
export function endingByWork(
  { db }: ReadCall,
  { id, work, role, stop_wording }: LaunchRow,
): Ending | undefined {
  const { status, cancelled } = requireNode(db, work);
  const lease = latestLease(db, work, id);
  if (cancelled) return { status: 'stopped', reason: say('launches.cancelled') };
  const isDone = {
    worker: status === 'closed' || status === 'review',
    planner: isDraft(db, work),
    reviewer: status !== 'review',
  }[role];
  if (stop_wording !== null && !(isDone && role !== 'planner'))
    return { status: 'stopped', reason: storedMessage(stop_wording) };
  if (isDone) return { status: 'finished' };
  if (role === 'reviewer' || lease?.state === 'live') return undefined;
  const hold = holdOn(db, work);
  if (hold)
    return {
      status: 'waiting',
      waitsFor: 'hold',
      reason: say('launches.onHold', { needed: hold.needed.slice(0, 300) }),
    };
  if (lease?.state !== 'ended') return { status: 'stopped', reason: say('launches.claimLost') };
  return {
    status: 'failed',
    reason: say('launches.gaveUp', { words: lastLines(db, work, 'released', 1)[0]?.text ?? '' }),
  };
}

/** What becomes of a launch whose process has ended. */
export function endingOf(
  call: ReadCall,
  launch: LaunchRow,
  progress: Progress,
  cut: Cut | undefined,
): Ending {
  const { db, now } = call;
  const host = hostSigns[launch.host].title;
  if (cut === 'unguarded')
    return { status: 'stopped', reason: say('launches.unguarded', { host }), isHostsFault: true };
  const byWork = endingByWork(call, launch);
  const { end, hasSpoken, trouble, printed, lastMessage, resetsAt } = progress;
  const hasFailed = end?.failed !== false && cut === undefined;
  const hasUnheard = hasUnheardWords({
    ...call,
    actor: { kind: 'agent', name: launch.id, sight: 'cleared' },
  });
  // A planner has a draft whether or not its revision got anywhere, and the owner may comment before it has ended.
  const isStillPlanning =
    launch.role === 'planner' && byWork?.status === 'finished' && (hasFailed || hasUnheard);
  if (byWork && !isStillPlanning) return byWork;

  const words = (trouble ?? printed ?? lastMessage ?? '').trim() || say('launches.nothing');
  const complaint = trouble ?? printed ?? '';
  if (hasFailed && (resetsAt !== undefined || isRateLimited(complaint))) {
    const wakesAt = Math.max(resetsAt ?? resetIn(complaint, now), now + second);
    return {
      status: 'waiting',
      waitsFor: 'rate_limit',
      wakesAt,
      reason: say('launches.rateLimited', { host, until: iso(wakesAt), words }),
    };
  }
  if (hasFailed && isSignedOut(complaint))
    return { status: 'failed', isHostsFault: true, reason: say('launches.signedOut', { host, words }) };
  if (hasFailed && !hasSpoken && isTooOld(complaint))
    return { status: 'failed', isHostsFault: true, reason: say('launches.tooOld', { host, words }) };

  const lease = latestLease(db, launch.work, launch.id);
  if (lease?.state === 'live' && isWaitingForOwner(db, lease))
    return { status: 'waiting', waitsFor: 'answer', reason: say('launches.waitsForAnswer') };
  if (cut === 'silent')
    return { status: 'failed', reason: say('launches.silent', { host, words: lastMessage ?? words }) };
  if (hasFailed)
    return {
      status: 'failed',
      reason: say(hasSpoken || !printed ? 'launches.died' : 'launches.noStream', { host, words }),
    };
  // The owner answered, or wrote to it, after its last call.
  if (hasUnheard) return { status: 'waiting', waitsFor: 'turn' };
  if (launch.role !== 'reviewer' && lastMessage && asksSomething(lastMessage))
    return {
      status: 'waiting',
      waitsFor: 'hold',
      question: lastMessage,
      reason: say('launches.onHold', { needed: lastMessage.slice(-300) }),
    };
  return { status: 'failed', reason: say('launches.unfinished', { words: lastMessage ?? words }) };
}
