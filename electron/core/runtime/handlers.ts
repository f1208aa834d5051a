import { allPaused } from '#core/agents/autonomy.ts';
import type { Reopening } from '#core/backups/handlers.ts';
import { dueAt } from '#core/collector/runs.ts';
import type { Handlers } from '#core/dispatch/call.ts';
import { findOwner } from '#core/owner/owner.ts';
import { waitingForOwner } from '#core/today/handlers.ts';
import { leaseOfSession } from '#core/work/leases.ts';
import type { runtimeOperations } from '#shared/operations/runtime.ts';
import { version } from '#shared/version.ts';

export interface CoreProcess extends Reopening {
  host: 'window' | 'headless';
  /** A call started it, so nobody minds if another call replaces it. */
  onDemand?: boolean;
  /** Must not wait for the call that asked, which the core answers before it stops. */
  requestStop(): void;
}

export function runtimeHandlers(core: CoreProcess): Handlers<typeof runtimeOperations> {
  return {
    'core.status'(call) {
      const { db, actor, place, now } = call;
      const session = actor.kind === 'agent' ? actor.name : undefined;
      return {
        version,
        pid: process.pid,
        home: core.home,
        host: core.host,
        onDemand: core.onDemand,
        owner: findOwner(db)?.name,
        waiting: Object.values(waitingForOwner(db)).reduce((sum, count) => sum + count),
        paused: allPaused.read(db) ?? false,
        collectorDue: dueAt(call) <= now,
        demoPin: process.env.TELAR_DEMO_PIN,
        session,
        project: place.project,
        work: session && leaseOfSession(db, session)?.work,
      };
    },

    'core.stop'() {
      core.requestStop();
      return { pid: process.pid };
    },
  };
}
