import { type FirstReading } from '#core/code/trees/first-reading.ts';
import { liveLaunch } from '#core/hosts/launches/launches.ts';
import { sessionOf, treeOf } from '#core/identity/sessions/sessions.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { countAsRead, voidReceipts } from '#core/queue/briefing/receipts.ts';
import { prepareHead } from '#core/queue/claims/callers-head.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { releaseWork } from '#core/queue/claims/release.ts';
import { query } from '#db/query.ts';
import { say } from '#shared/messages/say.ts';
import type { lifecycleOperations } from '#shared/operations/hosts/lifecycle.ts';
import { prime } from './prime.ts';
import { titleOf } from './requests.ts';
import { stopping } from './stopping.ts';

export const lifecycleHandlers = (reading: FirstReading): Handlers<typeof lifecycleOperations> => ({
  'session.prime'(call, { compacted, unheard }) {
    reading.begin(call);
    if (compacted) voidReceipts(call);
    const { text, rules } = prime(call);
    if (!unheard) countAsRead(call, rules);
    return { text };
  },

  'session.request'(call, { text }) {
    // Some hosts pass on Telar's own words, when it has sent the agent back, as if the user had said them.
    if (text.startsWith('Telar: ')) return {};
    const { key, first_request, last_request } = sessionOf(call);
    const title = titleOf(text) ?? last_request;
    const asked = { first_request: first_request ?? title, last_request: title, requested_at: call.now };
    call.db.run(query.updateTable('sessions').set(asked).where('key', '=', key));
    return {};
  },

  'session.listen': () => ({}),

  'session.stopping': {
    async prepare(stage, stop) {
      const mayClose = stage.read(({ db, actor }) => leaseOfSession(db, actor.name)?.opened_itself);
      const head = mayClose ? await prepareHead(stage) : undefined;
      return (call) => stopping(call, stop, head?.(call));
    },
  },

  'session.end'(call, { delegatedOnly }) {
    const { db, now } = call;
    const session = sessionOf(call);
    // A launch's session outlasts the process of its host.
    if ((delegatedOnly && session.parent === null) || liveLaunch(db, session.name)) return {};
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
});
