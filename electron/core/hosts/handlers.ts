import type { Handlers } from '#core/dispatch/call.ts';
import { leaseOfSession, updateLease } from '#core/work/leases.ts';
import { isWaitingForOwner } from '#core/work/owner-waits.ts';
import { releaseWork } from '#core/work/release.ts';
import { query } from '#db/query.ts';
import type { hostOperations } from '#shared/operations/hosts.ts';
import { primeText } from './prime.ts';

export const hostHandlers: Handlers<typeof hostOperations> = {
  'session.prime'(call, { compacted }) {
    if (compacted) call.db.run(query.deleteFrom('rules_read').where('session', '=', call.actor.name));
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

  'session.end'(call) {
    const released = leaseOfSession(call.db, call.actor.name)?.work;
    if (released !== undefined)
      releaseWork(call, released, { text: 'Its session ended.', boilerplate: true });
    return { released };
  },
};
