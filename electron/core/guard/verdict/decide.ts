import { beyondAuthority } from '#core/guard/facts/authority.ts';
import { allowanceOf } from '#core/guard/facts/gather.ts';
import { brief, type Risk, type Survey } from '#core/guard/facts/survey.ts';
import { filesIn, pathsTaken, recordTouches } from '#core/guard/facts/territory.ts';
import { callHint, hint } from '#core/guard/hints.ts';
import type { Keyring } from '#core/identity/owner/keyring.ts';
import type { SessionRow } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { addNode } from '#core/loom/cards/editing.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { isTrustedOn, recordDeed, type Autonomy } from '#core/oversight/agents/autonomy.ts';
import { findApprovals, pendingBatchFor, spend, type Need } from '#core/oversight/approvals/spending.ts';
import { applicableTo } from '#core/queue/briefing/applicable.ts';
import { afterClose } from '#core/queue/briefing/blocker-commits.ts';
import { claim } from '#core/queue/claims/claim.ts';
import { leaseOfSession, type LeaseRow } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import { oneLine } from '#shared/fields.ts';
import type { GuardMode, Reason } from '#shared/operations/guard/guard.ts';
import { deliverUnreadRules, missingProcedure, missingResource, projectResource } from './reasons.ts';

export interface Terms {
  keyring: Keyring;
  mode: GuardMode;
  session: SessionRow;
  autonomy: Autonomy;
  /** `telar run` spends the approvals of the command inside it. The hook, which sees it first, leaves them. */
  asker: 'hook' | 'run';
  unattended?: boolean;
}

const assistedLeaseSeconds = 1800;

/** Answers from rows alone. With no reason to refuse, it counts the action and spends the approvals that it needed. */
export function judge(call: Call, survey: Survey, terms: Terms): Reason[] {
  const held = leaseOfSession(call.db, call.actor.name);
  const forbidden = [...survey.forbidden, ...beyondAuthority(call, terms.session, survey)];
  const barred = present(outsideAuthority(forbidden, held), pathsTaken(call, survey.writes));
  if (survey.risks.length === 0 && survey.effect === 'read') return barred;

  const allowance = allowanceOf(call, terms.session, terms.autonomy, held?.work);
  const reasons = judgeAction(call, survey, terms, held, [...barred, ...allowance.reasons]);
  if (reasons.length === 0 && (terms.asker === 'run' || !survey.onlyRuns)) allowance.use();
  return reasons;
}

function judgeAction(
  call: Call,
  survey: Survey,
  terms: Terms,
  held: LeaseRow | undefined,
  barred: Reason[],
): Reason[] {
  const isOrdinary = survey.risks.length === 0;
  if (!held && isOrdinary && survey.effect === 'record' && hasJustClosed(call)) return barred;

  const files = filesIn(call.place.tree, survey.writes);
  const title = brief(oneLine(files[0] === undefined ? `Run ${survey.subject}` : `Edit ${files[0]}`), 60);
  const assists =
    terms.mode === 'assist' && isOrdinary && barred.length === 0 && call.place.project !== undefined;
  const lease = held ?? (assists ? openWork(call, title) : undefined);
  if (lease === undefined) return [noWork(survey, title), ...barred];

  const { work } = lease;
  const applicable = applicableTo(call.db, requireNode(call.db, work), files);
  const production = [...new Set(survey.risks.flatMap((risk) => risk.resource ?? []))];
  const needs = survey.risks.map((risk) => ({
    ...risk,
    destination: risk.resource ?? projectResource(call) ?? applicable.resources[0]?.id,
    anywhere: risk.resource === undefined,
  }));
  const approvals = findApprovals(call, terms.keyring, work, needs);
  const unapproved = needs.filter((need) => !approvals.has(need));
  const trusted = unapproved.filter(
    ({ destination }) => destination && isTrustedOn(call.db, terms.keyring, terms.autonomy, destination),
  );
  const reasons = present(
    missingResource(call, work, applicable, production, survey.cwd),
    missingProcedure(call, work, applicable, production),
    // An agent that is only observed never sees the refusal, so nothing would be delivered by it.
    terms.unattended ? undefined : deliverUnreadRules(call, work, applicable, terms.mode !== 'observe'),
    ...barred,
    approvalRequired(
      call,
      work,
      survey,
      unapproved.filter((need) => !trusted.includes(need)),
    ),
  );
  // A touch that waits only for its rules is recorded, so that the briefing brings them too.
  if (terms.mode === 'observe' || reasons.every(({ code }) => code === 'rules_unread'))
    recordTouches(call, lease, files);
  if (reasons.length > 0) return reasons;
  for (const [need, action] of approvals)
    if (action && (terms.asker === 'run' || !need.inRun)) spend(call, action);
  for (const { destination = '', text: command, inRun } of trusted) {
    if (terms.asker === 'run' || !inRun)
      recordDeed(call, { agent: terms.autonomy.agent, work, destination, command });
  }
  return [];
}

const present = (...reasons: (Reason | undefined)[]): Reason[] =>
  reasons.filter((reason) => reason !== undefined);

function hasJustClosed({ db, now, actor }: ReadCall): boolean {
  const recent = query
    .selectFrom('leases')
    .select(['work', 'state'])
    .where('session', '=', actor.name)
    .where('ended_at', '>', now - afterClose);
  return db.all(recent).some(({ work, state }) => {
    const { status, cancelled } = requireNode(db, work);
    return state === 'ended' && !cancelled && (status === 'closed' || status === 'review');
  });
}

function openWork(call: Call, title: string): LeaseRow {
  const lease = claim(call, addNode(call, 'work', { title }), { ttlSeconds: assistedLeaseSeconds });
  const text = `You held no work, so Telar opened ${lease.work}. When you are done: telar work close ${lease.work} "RESULT" "HOW TO VERIFY IT"`;
  call.notify({ kind: 'warning', work: lease.work, text });
  return lease;
}

function noWork({ subject, risks: [risk] }: Survey, title: string): Reason {
  const what = risk ? `\`${risk.text}\` ${risk.why}` : `\`${brief(subject)}\` does more than read`;
  return {
    code: 'no_work',
    message: `${what}, and you hold no work. Start some, under a title that says what you are doing, or claim what is ready.`,
    hint: hint('work.start', title),
  };
}

function outsideAuthority(forbidden: string[], lease: LeaseRow | undefined): Reason | undefined {
  if (forbidden.length === 0) return undefined;
  const message = [...new Set(forbidden)].slice(0, 10).join(' ');
  return {
    code: 'outside_authority',
    message: lease
      ? `${message} If the work needs it, ask the owner.`
      : `${message} To ask the owner, start work first.`,
    hint: lease
      ? hint(
          'question.ask',
          lease.work,
          `How should I go on? ${brief(message, 300)}`,
          '--ground',
          'direction',
        )
      : hint('work.start', 'Ask the owner for what I may not do'),
  };
}

function approvalRequired(
  call: ReadCall,
  work: string,
  { subject, cwd }: Survey,
  unmet: (Risk & Need)[],
): Reason | undefined {
  const [first] = unmet;
  if (first === undefined) return undefined;
  const faults = unmet
    .slice(0, 10)
    .map(({ text, why }) => `\`${text}\` ${why}.`)
    .join(' ');
  const pending = pendingBatchFor(call, work, first);
  if (pending !== undefined) {
    return {
      code: 'approval_required',
      message: `${faults} The owner has not decided ${pending} yet.`,
      hint: hint('approval.wait', pending),
    };
  }
  const { title } = requireNode(call.db, work);
  return {
    code: 'approval_required',
    message: `${faults} It needs an unused approval for this exact command, in this folder.`,
    hint:
      first.destination === undefined
        ? hint('project.add', cwd)
        : callHint('approval.request', {
            work,
            destination: first.destination,
            summary: brief(title),
            actions: [{ command: subject, why: `Needed for ${work}: ${brief(title)}`, cwd }],
          }),
  };
}
