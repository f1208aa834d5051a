import { randomUUID } from 'node:crypto';
import { checkPin } from '#core/identity/owner/pin.ts';
import type { Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { vaultId } from '#core/vault/secrets/secrets.ts';
import { pinReplaced, statusOf } from '#core/vault/secrets/status.ts';
import { messageOf, TelarError } from '#shared/errors.ts';
import type { Output } from '#shared/operations/index.ts';
import type { successionOperations } from '#shared/operations/vault/succession.ts';
import { iso } from '#shared/time.ts';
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
      (error: unknown) => ({ at, warning: `It is in force, but opens no backup yet. ${messageOf(error)}` }),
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
          const message = `threshold: ${threshold} shares cannot be needed when only ${shares} are made.`;
          throw new TelarError('invalid', message, 'Make more shares, or lower the threshold.');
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
          const message =
            'That key is no longer waiting to be confirmed, and opens nothing. Nothing was changed.';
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
