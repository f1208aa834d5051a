import { randomUUID } from 'node:crypto';
import { checkPin } from '#core/identity/owner/pin.ts';
import type { Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { vaultId } from '#core/vault/secrets/secrets.ts';
import { pinReplaced, statusOf } from '#core/vault/secrets/status.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import type { successionOperations } from '#shared/operations/vault/succession.ts';
import { iso } from '#shared/time.ts';
import type { Wording } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { choose, type Choice } from './choosing.ts';
import { reclaim, unlockSetAside } from './reclaim.ts';
import { newRecoveryKey } from './recovery-key.ts';
import { changePin, recover, resetPin, type Custody } from './replacing-pin.ts';

interface BackupMaker {
  folder(): string;
  create(now: number): Promise<{ path: string }>;
}

export function successionHandlers(
  custody: Custody,
  backups: BackupMaker,
): Handlers<typeof successionOperations> {
  const { vault } = custody;
  /** Shown, but not in force until the owner says that they have it. */
  let unconfirmed: { draft: string; choice: Choice } | undefined;

  async function putInForce(
    stage: Stage,
    pin: string,
    choice: Choice,
  ): Promise<Output<'succession.confirm'>> {
    const at = await vault.inTurn(() => choose(stage, vault, pin, choice));
    unconfirmed = undefined;
    if (choice.key === undefined) return { at };
    // A key opens no earlier backup, so until there is a later one it safeguards nothing.
    return backups.create(stage.read(({ now }) => now)).then(
      ({ path }) => ({ at, backup: path }),
      (error: unknown) => ({ at, ...unbacked(causeOf(error)) }),
    );
  }

  return {
    'succession.set': {
      async prepare(stage, { pin, kind, draft, ...asked }) {
        const { shares, threshold } = {
          none: { shares: 0, threshold: 0 },
          key: { shares: 1, threshold: 1 },
          shares: asked,
        }[kind];
        if (threshold > shares) {
          const message = say('succession.thresholdTooHigh', { threshold, shares });
          throw new TelarError('invalid', message);
        }
        const key = kind === 'none' ? undefined : await newRecoveryKey(shares, threshold);
        const choice = { kind, shares, threshold, key };
        if (draft) {
          await checkPin(stage, pin);
          unconfirmed = { draft: randomUUID(), choice };
        }
        const outcome = draft ? { draft: unconfirmed?.draft } : await putInForce(stage, pin, choice);
        return ({ actor, now }) => ({
          kind,
          owner: actor.name,
          backups: backups.folder(),
          at: iso(now),
          threshold,
          keys: key?.printed ?? [],
          ...outcome,
        });
      },
    },

    'succession.confirm': {
      async prepare(stage, { pin, draft }) {
        if (unconfirmed?.draft !== draft) {
          const message = say('succession.notWaiting');
          throw new TelarError('not_found', message, 'Throw its sheets away, and make another.');
        }
        const outcome = await putInForce(stage, pin, unconfirmed.choice);
        return () => outcome;
      },
    },

    'owner.recover': {
      async prepare(stage, { keys, pin }) {
        const token = await vault.inTurn(() => recover(stage, custody, keys, pin));
        return () => ({ token });
      },
    },

    'owner.changePin': {
      async prepare(stage, { pin, newPin }) {
        await vault.inTurn(() => changePin(stage, custody, pin, newPin));
        return () => ({});
      },
    },

    'owner.resetPin': {
      async prepare(stage, { pin, ticket }) {
        const token = await vault.inTurn(() => resetPin(stage, custody, pin, ticket));
        return ({ db }) => ({ token, setAside: statusOf(db, vault).setAside });
      },
    },

    'vault.reclaim': {
      async prepare(stage, { proof }) {
        stage.read((call) => vault.unlocked(call));
        const earlier = await unlockSetAside(stage, vault, proof);
        return (call) => reclaim(call, vault, earlier);
      },
    },

    'vault.dismiss'(call) {
      pinReplaced.write(call.db, null);
      call.changed(vaultId);
      return {};
    },
  };
}

function unbacked(cause: Said): { warning: string; warningWording: Wording } {
  const { text, wording } = say('succession.noBackupYet', { cause });
  return { warning: text, warningWording: wording };
}
