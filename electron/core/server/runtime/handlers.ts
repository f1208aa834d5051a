import { waitingForOwner } from '#core/digest/today/handlers.ts';
import { liveAutopilots } from '#core/hosts/autopilot/autopilots.ts';
import { liveLaunches } from '#core/hosts/launches/launches.ts';
import { findOwner } from '#core/identity/owner/owner.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { allPaused } from '#core/oversight/agents/autonomy.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { dueAt } from '#core/upkeep/clean-up/runs.ts';
import type { runtimeOperations } from '#shared/operations/server/runtime.ts';
import { version } from '#shared/version.ts';

export interface CoreProcess {
  home: string;
  configFolder: string;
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
        launches: db.all(liveLaunches).length,
        autopilots: db.all(liveAutopilots).length,
        collectorDue: dueAt(call) <= now,
        demoPin: process.env.TELAR_DEMO_PIN,
        session,
        project: place.project,
        work: session && leaseOfSession(db, session)?.work,
      };
    },

    'core.greeting': ({ db }) => ({
      hasOwner: findOwner(db) !== undefined,
      isDemo: process.env.TELAR_DEMO_PIN !== undefined,
    }),

    'core.stop'() {
      core.requestStop();
      return { pid: process.pid };
    },
  };
}
