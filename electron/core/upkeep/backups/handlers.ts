import type { Keyring } from '#core/identity/owner/keyring.ts';
import { findOwner } from '#core/identity/owner/owner.ts';
import { checkPin } from '#core/identity/owner/pin.ts';
import type { Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { replaceRunning, type RunningLoom } from '#core/upkeep/replacement/running-loom.ts';
import type { Vault } from '#core/vault/secrets/vault.ts';
import { Cause } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import type { backupOperations } from '#shared/operations/upkeep/backups.ts';
import { chosenFolder, type Backups } from './backups.ts';
import { restore, type RestoreRequest, type RestoreSite } from './restore.ts';

const nowIn = (stage: Stage): number => stage.read(({ now }) => now);

export function backupHandlers(
  backups: Backups,
  core: RunningLoom,
  { vault, keyring }: { vault: Vault; keyring: Keyring },
): Handlers<typeof backupOperations> {
  function siteOf(stage: Stage): RestoreSite {
    const present = stage.read(({ db }) => findOwner(db)) && core.store;
    return {
      keeping: vault.keeping,
      cost: vault.cost,
      keyring,
      present,
      now: () => nowIn(stage),
      checkPin: (pin) => checkPin(stage, pin),
      whenAlone: (step) => backups.inTurn(step),
      swap(draft, keepAs) {
        if (!present && findOwner(core.store)) throw new Cause(say('causes.loomMeanwhile'));
        const swapped = replaceRunning(stage, core, draft, present && keepAs);
        // The window is told of every topic anyway.
        vault.lock({ changed: () => {} });
        return swapped;
      },
    };
  }

  const restoring = {
    async prepare(stage: Stage, request: RestoreRequest): Promise<() => Output<'backup.restore'>> {
      // In the vault's turn, so that the keys which the backup takes over are still the present ones.
      const report = await vault.inTurn(() => restore(siteOf(stage), request));
      return () => report;
    },
  };

  return {
    'backup.list': {
      async prepare(stage) {
        const listed = await backups.list(stage.read(() => backups.folder()));
        return () => listed;
      },
    },

    'backup.create': {
      async prepare(stage, { path }) {
        const backup = await backups.create(nowIn(stage), path);
        return (call) => {
          call.changed('backups');
          return backup;
        };
      },
    },

    'backup.folder': {
      async prepare(stage, { path = null }) {
        const folder = backups.folder(path);
        if (!(await backups.keepDaily(nowIn(stage), folder))) await backups.create(nowIn(stage), folder);
        await stage.write((call) => {
          chosenFolder.write(call.db, path);
          call.changed('backups');
        });
        backups.noteWhereabouts();
        const listed = await backups.list();
        return () => listed;
      },
    },

    'backup.inherit': restoring,
    'backup.restore': restoring,
  };
}
