import { projectAt, requireProject } from '#core/identity/projects/locate.ts';
import { findSession, sessions } from '#core/identity/sessions/sessions.ts';
import type { Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import { hostNamed, type AgentHost } from '#shared/hosts.ts';
import type { HostState, SessionSketch, watchOperations } from '#shared/operations/hosts/watch.ts';
import { day, iso } from '#shared/time.ts';
import type { Adapter, Conversation } from '../adapters/adapter.ts';
import { adapters } from '../adapters/index.ts';
import { titleOf } from '../lifecycle/requests.ts';
import { connectedSince, connectionAround } from '../setup/connections.ts';
import { hostsConnectedIn, isInstalled, standingThroughout } from './standing.ts';

const acknowledgedAt = setting<number>('unguarded sessions acknowledged');
const longestAgo = 3 * day;
const mostShown = 20;

export const watchHandlers: Handlers<typeof watchOperations> = {
  'project.hosts': {
    async prepare(stage, { project }) {
      const { path } = stage.read(({ db }) => requireProject(db, project));
      const connected = hostsConnectedIn(path);
      const items = Object.values(adapters).map((adapter) =>
        stateOf(adapter, path, connected.includes(adapter)),
      );
      return () => ({ items });
    },
  },

  'session.get'({ db }, { name }) {
    const session = findSession(db, name);
    const root = session && findSession(db, session.root);
    return {
      session: name,
      host: hostNamed(root?.host ?? undefined),
      folder: root?.folder ?? undefined,
      request: session?.first_request ?? undefined,
    };
  },

  'session.unguarded': {
    async prepare(stage) {
      const since = stage.read(({ db, now }) => Math.max(acknowledgedAt.read(db) ?? 0, now - longestAgo));
      const recorded = await recordedSince(since);
      return (call) => ({
        items: unguardedAmong(call, [...calledWithNoHook(call, since), ...recorded]),
      });
    },
  },

  'session.acknowledge'(call) {
    acknowledgedAt.write(call.db, call.now);
    call.changed('unguarded sessions');
    return {};
  },
};

function stateOf(adapter: Adapter, folder: string, connected: boolean): HostState {
  const { host } = adapter;
  const standing = connected ? standingThroughout(adapter, folder) : undefined;
  const state = isInstalled(adapter) ? (standing?.state ?? 'unguarded') : 'not_installed';
  if (standing === undefined || standing.state === 'guarded') return { host, connected, state };
  const { text, advice, wording } = standing.message;
  return { host, connected, state, problem: text, step: advice, problemWording: wording };
}

type Sighting = Conversation & { host: AgentHost };

/** The sessions that the hosts' own records show at work after a moment. */
export async function recordedSince(since: number): Promise<Sighting[]> {
  const recorded = Object.values(adapters).map(async (adapter) => {
    // The records are the host's own, and may have changed their form. Its calls still give a session away.
    const conversations = (await adapter.conversations?.(since).catch(() => undefined)) ?? [];
    return conversations.map((each) => ({ ...each, host: adapter.host }));
  });
  return (await Promise.all(recorded)).flat();
}

function calledWithNoHook({ db }: ReadCall, since: number): Sighting[] {
  const rows = db.all(
    sessions
      .where('hooked', '=', 0)
      .where('role', 'is', null)
      .where('parent', 'is', null)
      .where('started_at', '>', since),
  );
  return rows.flatMap(({ name, host: named, folder, started_at }) => {
    const host = hostNamed(named ?? undefined);
    return host && folder ? { session: name, host, folder, activeAt: started_at } : [];
  });
}

function unguardedAmong({ db }: ReadCall, sightings: Sighting[]): (SessionSketch & { at: string })[] {
  return [...new Map(sightings.map((each) => [each.session, each])).values()]
    .filter(({ session, host, folder, activeAt }) => {
      const known = findSession(db, session);
      // Format 1 kept neither a session's folder nor whether a hook had called for it.
      if (known && (known.hooked === 1 || known.folder === null)) return false;
      // A launch's session has another name, and is stopped if it acts unguarded.
      if (db.get(query.selectFrom('launches').select('id').where('conversation', '=', session))) return false;
      const connection = connectionAround(adapters[host], folder);
      return connection && activeAt > connectedSince(adapters[host], connection) && projectAt(db, folder);
    })
    .sort((one, other) => other.activeAt - one.activeAt)
    .slice(0, mostShown)
    .map(({ session, host, folder, request, activeAt }) => ({
      session,
      host,
      folder,
      request: titleOf(request ?? ''),
      at: iso(activeAt),
    }));
}
