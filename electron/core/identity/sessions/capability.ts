import { findProfile, organisationOf } from '#core/identity/organisation/in-force.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { agentOf, sessionOf, type SessionRow } from './sessions.ts';

/** What a session was handed down. It is whole in the session's own row, so no check walks the chain. */
export interface Inheritance {
  /** A path may be written only if every one of these lists covers it. */
  paths: string[][];
  /** Absent: any secret that its work may use. */
  secrets?: string[];
  /** False once any session above it had no clearance. */
  mayBeCleared: boolean;
  /** The names of the sessions above it, and the agents that they were. */
  ancestors: string[];
  agents: string[];
}

export interface Capability extends Pick<Inheritance, 'paths' | 'secrets'> {
  cleared: boolean;
}

export function inheritanceOf({ inheritance }: SessionRow): Inheritance {
  return inheritance === null
    ? { paths: [], mayBeCleared: true, ancestors: [], agents: [] }
    : (JSON.parse(inheritance) as Inheritance);
}

/** What a session inherited, narrowed by its profile in the project where it is calling. */
export function capabilityOf(call: ReadCall, session: SessionRow = sessionOf(call)): Capability {
  const { paths, secrets, mayBeCleared } = inheritanceOf(session);
  if (session.profile === null) return { paths, secrets, cleared: false };
  const profile = findProfile(
    organisationOf(call.db, call.place.project ?? session.project),
    session.profile,
  );
  return {
    paths: profile?.paths === undefined ? paths : [...paths, profile.paths],
    secrets,
    cleared: mayBeCleared && profile?.clearance === true,
  };
}

/** Asking for more than the parent has is no error: the delegate gets what both allow. */
export function handDown(
  call: ReadCall,
  session: SessionRow,
  asked: { paths?: string[]; secrets?: string[] },
): Inheritance {
  const parent = capabilityOf(call, session);
  const { ancestors, agents } = inheritanceOf(session);
  const lists = asked.paths === undefined ? parent.paths : [...parent.paths, asked.paths];
  return {
    paths: [...new Map(lists.map((globs) => [globs.join('\n'), globs])).values()],
    secrets: asked.secrets?.filter((name) => parent.secrets?.includes(name) ?? true) ?? parent.secrets,
    mayBeCleared: parent.cleared,
    ancestors: [...ancestors, session.name],
    agents: [...new Set([...agents, agentOf(session)])],
  };
}
