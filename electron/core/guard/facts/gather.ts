import { hint } from '#core/guard/hints.ts';
import type { SessionRow } from '#core/identity/sessions/sessions.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Autonomy } from '#core/oversight/agents/autonomy.ts';
import {
  accountsOf,
  charge,
  limitedBalances,
  usedUp,
  warnOfLowBalances,
} from '#core/oversight/budgets/ledger.ts';
import type { Reason } from '#shared/operations/guard/guard.ts';

/** Whether a session may still act at all, whatever the action. */
export interface Allowance {
  reasons: Reason[];
  /** Counts the action, once it has been allowed. */
  use(): void;
}

export function allowanceOf(
  call: Call,
  session: SessionRow,
  { paused }: Autonomy,
  work: string | undefined,
): Allowance {
  const accounts = accountsOf(call, session, work);
  const balances = limitedBalances(call.db, accounts);
  const spent = balances.flatMap((balance) => {
    const used = usedUp(balance);
    return used === undefined ? [] : `${balance.label} (${used})`;
  });
  const stop = (code: Reason['code'], cause: string): Reason => ({
    code,
    message: `${cause} You can still read, log and hand off.`,
    hint: work === undefined ? 'telar status' : hint('work.release', work, '--reason', cause),
  });
  return {
    reasons: [
      ...(spent.length === 0 ? [] : [stop('budget_spent', `Nothing is left of ${spent.join(', nor of ')}.`)]),
      ...(paused === undefined ? [] : [stop('paused', `The owner has paused ${paused}.`)]),
    ],
    use() {
      charge(call, accounts, { actions: 1 });
      for (const balance of balances) balance.spent.actions += 1;
      warnOfLowBalances(call, balances);
    },
  };
}
