import { randomUUID } from 'node:crypto';
import type { Call, Credential, Handlers } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { ownerOperations } from '#shared/operations/identity/owner.ts';
import { hour } from '#shared/time.ts';
import type { Keyring, RemoteSignIn } from './keyring.ts';
import { chooseLanguage } from './language.ts';
import { findOwner, requireOwner } from './owner.ts';
import { checkPin } from './pin.ts';
import type { ScryptCost } from './sealing.ts';
import { newSigningKey, wrapSigningKey } from './signing-key.ts';

const remoteSignInLasts = 12 * hour;

export function ownerHandlers(
  keyring: Keyring,
  cost: ScryptCost,
  createCard: (call: Call, name: string) => string,
): Handlers<typeof ownerOperations> {
  return {
    'owner.init': {
      async prepare(stage, { name, pin }) {
        stage.read(({ db }) => expectNoOwner(db));
        const signingKey = newSigningKey();
        const wrapped = await wrapSigningKey(signingKey, pin, cost);
        await stage.write((call) => {
          expectNoOwner(call.db);
          const person = createCard(call, name);
          call.db.run(
            query.insertInto('owner').values({ person, name, signing_key: JSON.stringify(wrapped) }),
          );
        });
        keyring.trust(signingKey);
        const token = keyring.signIn(signingKey);
        return () => ({ token });
      },
    },

    'owner.login': {
      async prepare(stage, { pin }) {
        const checked = stage.read(({ db }) => findOwner(db)?.signing_key);
        const signingKey = await checkPin(stage, pin);
        // On a full disk the last step runs twice.
        let token: string | undefined;
        return (call) => {
          const owner = requireOwner(call.db);
          if (owner.signing_key !== checked)
            throw new TelarError('unauthenticated', say('identity.pinJustChanged'));
          call.changed(owner.person, 'owner');
          return {
            token: (token ??= keyring.signIn(signingKey, remoteSignInOf(stage.credential, call.now))),
          };
        };
      },
    },

    'owner.language'(call, { language }) {
      chooseLanguage(call, language);
      return {};
    },

    'owner.logout': {
      async prepare({ credential }) {
        keyring.signOut(credential.bearer ?? '');
        return () => ({});
      },
    },
  };
}

function remoteSignInOf({ via, device = '' }: Credential, now: number): RemoteSignIn | undefined {
  return via === 'remote'
    ? { id: randomUUID().slice(0, 8), device, startedAt: now, expiresAt: now + remoteSignInLasts }
    : undefined;
}

function expectNoOwner(db: Reader): void {
  const owner = findOwner(db);
  if (owner === undefined) return;
  throw new TelarError(
    'conflict',
    say('identity.alreadyOwned', { name: owner.name }),
    'For a second loom, point TELAR_HOME at another folder.',
  );
}
