import { hash, randomBytes } from 'node:crypto';
import { expectKnownProfile } from '#core/identity/organisation/in-force.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { second } from '#shared/time.ts';
import { capabilityOf, handDown } from './capability.ts';
import { findSession, sessionOf, sessions, treeOf, type SessionRow } from './sessions.ts';

const deepest = 16;

export function delegate(
  call: Call,
  terms: ValidInput<'session.delegate'>,
): { session: SessionRow; token: string } {
  const { db, now, place } = call;
  const parent = sessionOf(call);
  if (parent.depth >= deepest) {
    throw new TelarError('too_large', say('identity.chainTooLong', { deepest }), 'Do this part yourself.');
  }
  expectKnownProfile(db, place.project, terms.profile);
  const token = `delegate_${randomBytes(32).toString('base64url')}`;
  const ends = [
    parent.expires_at,
    terms.ttlSeconds === undefined ? null : now + terms.ttlSeconds * second,
  ].filter((end) => end !== null);
  const name = freeName(db, `${parent.name}/${terms.name}`);
  call.changed(name);
  const session = db.returning(
    query
      .insertInto('sessions')
      .values({
        name,
        person: parent.person,
        parent: parent.key,
        root: parent.root,
        depth: parent.depth + 1,
        project: place.project ?? parent.project,
        profile: terms.profile ?? parent.profile,
        inheritance: JSON.stringify(handDown(call, parent, terms)),
        host: parent.host,
        tainted: parent.tainted,
        token_hash: hash('sha256', token),
        started_at: now,
        expires_at: ends.length === 0 ? null : Math.min(...ends),
      })
      .returningAll(),
  );
  if (session.tainted && !capabilityOf(call, session).cleared) {
    throw new TelarError(
      'forbidden',
      say('identity.delegateLacksClearance'),
      'Delegate to a profile that has clearance.',
    );
  }
  return { session, token };
}

function freeName(db: Reader, wanted: string): string {
  let name = wanted;
  for (let suffix = 2; findSession(db, name) !== undefined; suffix++) name = `${wanted}-${suffix}`;
  return name;
}

export function sessionWithToken(db: Reader, token: string): SessionRow | undefined {
  return db.get(sessions.where('token_hash', '=', hash('sha256', token)));
}

/** The session of a token, if it is the caller's own or was delegated below the caller. */
export function ownDelegate(db: Reader, caller: SessionRow, token: string): SessionRow | undefined {
  const delegated = sessionWithToken(db, token);
  return delegated && treeOf(db, caller).find(({ key }) => key === delegated.key);
}

export function expectAlive({ name, ended_at, expires_at }: SessionRow, now: number): void {
  if (ended_at === null && (expires_at === null || expires_at > now)) return;
  const how = ended_at === null ? say('identity.hasExpired') : say('identity.hasEnded');
  throw new TelarError(
    'unauthenticated',
    say('identity.delegateOver', { name, how }),
    'Report back to the session that delegated it.',
  );
}

/** A host's subagent has its parent's session id and an agent id of its own. */
export function sessionOfSubagent(db: Reader, root: string, subagent: string): SessionRow | undefined {
  return db.get(sessions.where('root', '=', root).where('subagent', '=', subagent));
}

export function bindSubagent(call: Call, session: SessionRow, subagent: string): void {
  const { db } = call;
  if (session.subagent === subagent) return;
  if (session.subagent !== null) {
    throw new TelarError(
      'conflict',
      say('identity.tokenPresented', { name: session.name }),
      'Ask for one of your own.',
    );
  }
  db.run(
    query
      .updateTable('sessions')
      .set({ subagent: null })
      .where('root', '=', session.root)
      .where('subagent', '=', subagent),
  );
  db.run(query.updateTable('sessions').set({ subagent }).where('key', '=', session.key));
  call.changed(session.name);
}
