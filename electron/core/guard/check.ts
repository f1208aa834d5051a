import { hash } from 'node:crypto';
import type { Keyring } from '#core/identity/owner/keyring.ts';
import type { Announcements } from '#core/identity/sessions/announcements.ts';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { firstReply, keepReply } from '#core/kernel/dispatch/replies.ts';
import type { Verdict } from '#shared/operations/guard/guard.ts';
import { openWork } from './assist.ts';
import { applyDecision } from './effects.ts';
import { gatherFacts, type Asker } from './facts/gather.ts';
import { lookAt } from './facts/look.ts';
import type { Attempted } from './facts/survey.ts';
import type { RunPasses } from './run-passes.ts';
import { decide } from './verdict/decide.ts';

export interface Guard {
  keyring: Keyring;
  announcements: Announcements;
  passes: RunPasses;
  dataFolder: string;
  configFolder: string;
}

/**
 * One check of one tool call, in three steps: gather the facts, decide, apply the effects. The slow facts are gathered
 * here, outside any transaction. The function that it returns does the rest inside one.
 */
export async function prepareCheck(
  stage: Stage,
  guard: Guard,
  attempted: Attempted,
  asker: Asker,
): Promise<(call: Call) => Verdict> {
  const look = await lookAt(stage, guard, attempted);
  // A hook will ask again when the command really runs, so a question put by hand must use nothing up.
  const isBeforeHook = asker === 'hook' && look.session.hooked === 1 && !stage.actor.byHook;

  function judge(call: Call): Verdict {
    const facts = gatherFacts(call, guard, look, { asker, unattended: attempted.unattended });
    const decision = decide(facts);
    if (attempted.dryRun || isBeforeHook) return decision.verdict;
    if (decision.opensWork !== undefined) {
      openWork(call, decision.opensWork);
      return judge(call);
    }
    applyDecision(call, guard.passes, facts, decision);
    return decision.verdict;
  }

  return (call) => once(call, attempted, look.survey.cwd, () => judge({ ...call, place: look.place }));
}

/** A tool call that is asked about again gets its first verdict. */
function once(call: Call, { callId, ...asked }: Attempted, cwd: string, judge: () => Verdict): Verdict {
  if (callId === undefined || asked.dryRun) return judge();
  const request = hash('sha256', JSON.stringify({ ...asked, cwd }));
  const attempt = { caller: `check ${call.actor.name}`, key: callId, request };
  const first = firstReply(call.db, attempt) as Verdict | undefined;
  if (first !== undefined) return first;
  const verdict = judge();
  keepReply(call.db, attempt, verdict, call.now);
  return verdict;
}
