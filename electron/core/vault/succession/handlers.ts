import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { vaultId } from '#core/vault/secrets/secrets.ts';
import { pinReplaced, statusOf } from '#core/vault/secrets/status.ts';
import { TelarError } from '#shared/errors.ts';
import type { successionOperations } from '#shared/operations/vault/succession.ts';
import { choose } from './choosing.ts';
import { reclaim, unlockSetAside } from './reclaim.ts';
import { changePin, recover, resetPin, type Custody } from './replacing-pin.ts';

export function successionHandlers(
  custody: Custody,
  backupFolder: () => string,
): Handlers<typeof successionOperations> {
  const { vault } = custody;
  return {
    'succession.set': {
      async prepare(stage, { pin, kind, ...asked }) {
        const { shares, threshold } = {
          none: { shares: 0, threshold: 0 },
          key: { shares: 1, threshold: 1 },
          shares: asked,
        }[kind];
        if (threshold > shares) {
          const message = `threshold: ${threshold} shares cannot be needed when only ${shares} are made.`;
          throw new TelarError('invalid', message, 'Make more shares, or lower the threshold.');
        }
        const { printed, at } = await vault.inTurn(() =>
          choose(stage, vault, pin, { kind, shares, threshold }),
        );
        return ({ actor }) => ({
          kind,
          owner: actor.name,
          backups: backupFolder(),
          at,
          threshold,
          keys: printed,
        });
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
