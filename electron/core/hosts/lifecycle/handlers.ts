import { sessionOf, treeOf } from '#core/identity/sessions/sessions.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { voidReceipts } from '#core/queue/briefing/receipts.ts';
import { leaseOfSession, updateLease } from '#core/queue/claims/leases.ts';
import { isWaitingForOwner } from '#core/queue/claims/owner-waits.ts';
import { releaseWork } from '#core/queue/claims/release.ts';
import { query } from '#db/query.ts';
import { say } from '#shared/messages/say.ts';
import type { lifecycleOperations } from '#shared/operations/hosts/lifecycle.ts';
import { primeText } from './prime.ts';

export const lifecycleHandlers: Handlers<typeof lifecycleOperations> = {
  'session.prime'(call, { compacted }) {
    if (compacted) voidReceipts(call);
    return { text: primeText(call) };
  },

  'session.stopping'({ db, actor }) {
    const lease = leaseOfSession(db, actor.name);
    if (lease === undefined || lease.reminded === 1 || isWaitingForOwner(db, lease)) return {};
    updateLease(db, lease, { reminded: 1 });
    const { work } = lease;
    return {
      reminder: `You still hold ${work}.
If it is done: telar work close ${work} "RESULT" "HOW TO VERIFY IT"
If someone else should go on: telar work release ${work} --reason "WHAT REMAINS"
If you are only waiting for the user, stop again: you will not be asked twice.`,
    };
  },

  'session.end'(call, { delegatedOnly }) {
    const { db, now } = call;
    const session = sessionOf(call);
    if (delegatedOnly && session.parent === null) return {};
    const released = leaseOfSession(db, session.name)?.work;
    for (const { key, name } of treeOf(db, session).filter(({ ended_at }) => ended_at === null)) {
      const work = leaseOfSession(db, name)?.work;
      if (work !== undefined)
        releaseWork(call, work, { text: say('log.sessionEnded', { name }), boilerplate: true });
      db.run(query.updateTable('sessions').set({ ended_at: now }).where('key', '=', key));
      call.changed(name);
    }
    return { released };
  },
};
