import type { Handlers } from '#core/dispatch/call.ts';
import { vaultId } from '#core/vault/secrets.ts';
import { pinReplaced, statusOf, type Succession } from '#core/vault/status.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import type { successionOperations } from '#shared/operations/succession.ts';
import { iso } from '#shared/time.ts';
import { reclaim, unlockSetAside } from './reclaim.ts';
import { bequeath } from './recovery-key.ts';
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
        const keys = await vault.inTurn(() => vault.keysFor(stage, pin));
        const { printed = [], ...sealed } = kind === 'none' ? {} : await bequeath(keys, shares, threshold);
        return (call) => {
          const succession: Succession = { kind, shares, threshold, at: iso(call.now), ...sealed };
          call.db.run(
            query
              .updateTable('vaults')
              .set({ succession: JSON.stringify(succession) })
              .where('key', '=', keys.vault),
          );
          call.changed(vaultId);
          return {
            kind,
            owner: call.actor.name,
            backups: backupFolder(),
            at: succession.at,
            threshold,
            keys: printed,
          };
        };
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
