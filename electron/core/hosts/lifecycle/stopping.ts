import { ownersLanguage } from '#core/identity/owner/language.ts';
import { policyOf } from '#core/identity/policy/policy.ts';
import { findSession, sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Head } from '#core/kernel/git/head.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { expectNotPaused } from '#core/oversight/agents/autonomy.ts';
import { checksOf, expectChecksPassed } from '#core/queue/checks/checks.ts';
import { leaseOfSession, updateLease, type LeaseRow } from '#core/queue/claims/leases.ts';
import { isWaitingForOwner } from '#core/queue/claims/owner-waits.ts';
import { hasUnheardWords } from '#core/queue/inbox/messages.ts';
import { closeWork } from '#core/queue/work/closing.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import type { Check } from '#shared/operations/queue/checks.ts';
import { closingTexts } from './closing-texts.ts';
import { asksSomething } from './requests.ts';

type Stop = ValidInput<'session.stopping'>;
type Outcome = Output<'session.stopping'>;

export function stopping(call: Call, stop: Stop, head: Head | undefined): Outcome {
  const lease = leaseOfSession(call.db, call.actor.name);
  if (lease === undefined || stop.waiting || isWaitingForOwner(call.db, lease)) return {};
  if (sessionOf(call).role === 'planner') return {};
  return lease.opened_itself ? closeItself(call, lease, stop.message?.trim(), head) : remind(call, lease);
}

function remind({ db }: Call, lease: LeaseRow): Outcome {
  if (lease.reminded === 1) return {};
  updateLease(db, lease, { reminded: 1 });
  const { work } = lease;
  return {
    reminder: `You still hold ${work}.
If it is done: telar work close ${work} "RESULT" "HOW TO VERIFY IT"
If someone else should go on: telar work release ${work} --reason "WHAT REMAINS"
If you are only waiting for the user, stop again: you will not be asked twice.`,
  };
}

function closeItself(
  call: Call,
  lease: LeaseRow,
  message: string | undefined,
  head: Head | undefined,
): Outcome {
  const { db } = call;
  const requestedAt = findSession(db, sessionOf(call).root)?.requested_at ?? 0;
  const { acted_at: actedAt } = lease;
  if (actedAt === null || actedAt < requestedAt || asksSomething(message) || hasUnheardWords(call)) return {};

  const work = requireNode(db, lease.work);
  const checks = checksOf(call, work).filter(({ status }) => status !== 'unreviewed');
  try {
    expectNotPaused(call);
    if (checks.some(({ at, stale }) => at === undefined || stale || Date.parse(at) < actedAt))
      return { checksDue: true };
    const texts = closingTexts[ownersLanguage(db)];
    const verification = [texts.verification, ...checks.map(texts.passed)].join(' ');
    expectChecksPassed(call, work, verification);
    const result = message || texts.noMessage;
    const needsAcceptance = policyOf(call, work.project ?? undefined).requireIndependentAcceptance;
    db.savepoint(() => closeWork(call, work, { result, verification, head, needsAcceptance }));
    return { closed: work.id };
  } catch (thrown) {
    if (!(thrown instanceof TelarError)) throw thrown;
    return thrown.code === 'paused' ? {} : leaveOpen(call, lease, thrown, checks);
  }
}

/** The agent is sent back once. The work says each time why it is still open, since the host may not come back. */
function leaveOpen(call: Call, lease: LeaseRow, obstacle: TelarError, checks: Check[]): Outcome {
  const { message: text, wording } = obstacle;
  const why = wording ? { text, wording } : text;
  appendTelarLine(call, lease.work, 'action', say('hosts.leftOpen', { why }));
  if (lease.reminded === 1) {
    updateLease(call.db, lease, { acted_at: null });
    return {};
  }
  updateLease(call.db, lease, { reminded: 1 });
  const failures = checks
    .filter(({ status }) => status === 'failed')
    .map(({ title, command, output = '' }) => `\n\n${title}: \`${command}\`\n${output.trimEnd()}`);
  const next =
    failures.length > 0 ? 'Mend that and stop again, and the checks will run again.' : obstacle.hint;
  return { reminder: `${obstacle.message} ${next ?? ''}${failures.slice(0, 3).join('')}` };
}
