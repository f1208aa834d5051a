import type { Keyring } from '#core/identity/owner/keyring.ts';
import { inheritanceOf } from '#core/identity/sessions/capability.ts';
import { agentOf, sessionOf, type SessionRow } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';
import { goesOnAsJob } from './jobs-in-pause.ts';

export const allPaused = setting<boolean>('all agents paused');
export const defaultLevel = 1;

export interface Autonomy {
  agent: string;
  level: number;
  /** Says who is paused, if that stops this session. */
  paused?: Said;
}

const agentsAmong = prepared(({ ids }: { ids: string }) =>
  query.selectFrom('agents').selectAll().where('id', 'in', entriesOf(ids)),
);

/** A delegate has no more autonomy than any agent above it, so delegating is no way out of a pause. */
export function autonomyOf(db: Reader, session: SessionRow): Autonomy {
  const agent = agentOf(session);
  const ids = [...new Set([agent, ...inheritanceOf(session).agents])];
  const rows = db.all(agentsAmong({ ids: JSON.stringify(ids) }));
  const level = Math.min(...ids.map((id) => rows.find((row) => row.id === id)?.level ?? defaultLevel));
  const paused =
    allPaused.read(db) && !goesOnAsJob(db, session)
      ? say('oversight.allAgents')
      : rows.find((row) => row.paused === 1)?.id;
  return { agent, level, paused };
}

/**
 * A session that begins by naming a profile was never the agent without one. One that has worked without a profile
 * does not get out of that agent's pause by taking one.
 */
export function expectNotPaused(call: ReadCall, askedProfile?: string): void {
  const { db } = call;
  const session = sessionOf(call);
  const identities = [{ ...session, profile: session.profile ?? askedProfile ?? null }];
  if (
    askedProfile !== undefined &&
    db.get(query.selectFrom('leases').select('work').where('session', '=', session.name))
  )
    identities.push(session);
  const paused = identities.map((each) => autonomyOf(db, each).paused).find(Boolean);
  if (paused !== undefined)
    throw new TelarError('paused', say('oversight.paused', { paused }), 'Stop, and tell the user.');
}

export const trustStatement = (agent: string, destination: string): string =>
  JSON.stringify(['trust', agent, destination]);

/** Where an agent needs no approval. */
export function trustedDestinations(db: Reader, keyring: Keyring, { agent, level }: Autonomy): string[] {
  if (level < 2) return [];
  return db
    .all(query.selectFrom('trusts').selectAll().where('agent', '=', agent))
    .flatMap(({ destination, signature }) =>
      keyring.verifies(trustStatement(agent, destination), signature) ? destination : [],
    );
}

export function recordDeed(
  call: Call,
  deed: { agent: string; work: string; destination: string; command: string },
): void {
  call.db.run(query.insertInto('deeds').values({ ...deed, at: call.now }));
  call.changed(deed.agent);
}
