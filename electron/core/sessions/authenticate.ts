import { hash } from 'node:crypto';
import type { Credential } from '#core/dispatch/call.ts';
import type { Caller } from '#core/dispatch/dispatcher.ts';
import type { Keyring } from '#core/owner/keyring.ts';
import { requireOwner } from '#core/owner/owner.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import type { Announcements } from './announcements.ts';

const sessionName = /^[^\p{C}\p{Zl}\p{Zp}]{1,200}$/u;

export function authenticator(
  key: string,
  keyring: Keyring,
  announcements: Announcements,
): (db: Reader, credential: Credential) => Caller {
  // Digests are compared, so the time that it takes says nothing of the key.
  const keyDigest = hash('sha256', key);

  return (db, { via, bearer, session, call }) => {
    if (bearer === undefined) {
      return via === 'window' ? { kind: 'local', name: 'window' } : { kind: 'stranger', name: 'stranger' };
    }
    if (hash('sha256', bearer) === keyDigest) {
      if (session === undefined) return { kind: 'local', name: 'local' };
      const origin = call === undefined ? undefined : announcements.originOf(call, session);
      return { ...agent(db, origin?.session ?? session), cwd: origin?.cwd };
    }
    if (keyring.knows(bearer)) {
      const { name, person } = requireOwner(db);
      return { kind: 'owner', name, person };
    }
    throw new TelarError(
      'unauthenticated',
      'This core does not know that bearer.',
      "An agent's key is in endpoint.json, in the data folder. The owner signs in again after a restart.",
    );
  };
}

function agent(db: Reader, name: string): Caller {
  if (!sessionName.test(name)) {
    throw new TelarError(
      'invalid',
      'A session name has 1 to 200 printable characters.',
      'Check TELAR_SESSION.',
    );
  }
  return { kind: 'agent', name, person: requireOwner(db).person };
}
