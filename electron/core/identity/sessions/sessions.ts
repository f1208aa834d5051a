import { expectKnownProfile } from '#core/identity/organisation/in-force.ts';
import { requireOwner } from '#core/identity/owner/owner.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

export type SessionRow = Row<'sessions'>;

export const sessions = query.selectFrom('sessions').selectAll();

const sessionNamed = prepared(({ name }: { name: string }) => sessions.where('name', '=', name));

export function findSession(db: Reader, name: string): SessionRow | undefined {
  return db.get(sessionNamed({ name }));
}

export function sessionOf({ db, actor }: ReadCall): SessionRow {
  return db.one(sessionNamed(actor));
}

/** An agent is a host with a profile. It outlives its sessions. */
export function agentOf({ host, profile }: Pick<SessionRow, 'host' | 'profile'>): string {
  return `${host ?? 'other'}/${profile ?? 'default'}`;
}

/** The first use of a name starts its session, and a host that resumes one uses its name again. */
export function ensureSession({ db, now, actor, place }: Call): void {
  const { name, host = null } = actor;
  const session = findSession(db, name);
  if (session === undefined) {
    db.run(
      query.insertInto('sessions').values({
        name,
        host,
        folder: place.cwd,
        root: name,
        person: requireOwner(db).person,
        started_at: now,
      }),
    );
  } else if (
    session.parent === null &&
    (session.ended_at !== null || (host !== null && session.host === null))
  ) {
    db.run(
      query
        .updateTable('sessions')
        .set({ ended_at: null, host: session.host ?? host })
        .where('key', '=', session.key),
    );
  }
  if (actor.byHook && !session?.hooked)
    db.run(query.updateTable('sessions').set({ hooked: 1 }).where('name', '=', name));
}

/** In these, `profile` is the one that the caller acts as, and not that of some work. */
const actsAsProfile = new Set(['work.ready', 'work.claim', 'work.start']);

export function profileAskedIn(operation: string, { profile }: { profile?: unknown }): string | undefined {
  return actsAsProfile.has(operation) && typeof profile === 'string' ? profile : undefined;
}

/** The profile that a call acts as. A session keeps the one that it first had, or was delegated with. */
export function actingProfile(call: ReadCall, asked: string | undefined): string | undefined {
  const own = call.actor.kind === 'agent' ? sessionOf(call).profile : null;
  expectKnownProfile(call.db, call.place.project, asked);
  if (own === null || asked === undefined || asked === own) return own ?? asked;
  const hint = `Hand the work over: telar work handoff ID ${asked} IMPACT CONDITION`;
  throw new TelarError('forbidden', say('identity.otherProfile', { own, asked }), hint);
}

export function takeProfile({ db, actor }: Call, profile: string | undefined): void {
  if (profile === undefined) return;
  db.run(
    query
      .updateTable('sessions')
      .set({ profile })
      .where('name', '=', actor.name)
      .where('profile', 'is', null),
  );
}

/** The session and all that descend from it, parents first. */
export function treeOf(db: Reader, session: SessionRow): SessionRow[] {
  const tree = [session];
  for (const { key } of tree)
    for (const child of db.all(sessions.where('parent', '=', key))) tree.push(child);
  return tree;
}
