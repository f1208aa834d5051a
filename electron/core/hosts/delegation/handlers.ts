import { bindSubagent, delegate, expectAlive, ownDelegate } from '#core/identity/sessions/delegation.ts';
import { sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { sessionAccount, setLimit } from '#core/oversight/budgets/ledger.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { delegationOperations } from '#shared/operations/hosts/delegation.ts';
import { iso } from '#shared/time.ts';

export const delegationHandlers: Handlers<typeof delegationOperations> = {
  'session.delegate'(call, terms) {
    const { session, token } = delegate(call, terms);
    setLimit(call, sessionAccount(session.name), terms.budget ?? {});
    return { token, session: session.name, expiresAt: iso(session.expires_at) };
  },

  'session.present'(call, { token }) {
    const { subagent } = call.actor;
    if (subagent === undefined) {
      const hint = 'Outside a host, set TELAR_TOKEN to the token, or send it as the bearer.';
      throw new TelarError('invalid', say('hosts.notASubagent'), hint);
    }
    const session = ownDelegate(call.db, sessionOf(call), token);
    if (session === undefined) throw new TelarError('forbidden', say('hosts.foreignToken'));
    expectAlive(session, call.now);
    bindSubagent(call, session, subagent);
    return { session: session.name };
  },
};
