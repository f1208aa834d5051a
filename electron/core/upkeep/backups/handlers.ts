import { findOwner } from '#core/identity/owner/owner.ts';
import { checkPin } from '#core/identity/owner/pin.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { backupOperations } from '#shared/operations/upkeep/backups.ts';
import { chosenFolder, type Backups } from './backups.ts';
import { legacyOf, loomInTheWay, prepareRestoration, type Restoration } from './restore.ts';

export interface Reopening {
  home: string;
  configFolder: string;
  /** Closes the loom once the calls under way are answered, completes the restoration, and opens it again. */
  requestRestore(restoration: Restoration): void;
}

export function backupHandlers(backups: Backups, core: Reopening): Handlers<typeof backupOperations> {
  return {
    'backup.list': () => backups.list(),

    'backup.create': {
      async prepare(stage, { path }) {
        const backup = await backups.create(
          stage.read(({ now }) => now),
          path,
        );
        return (call) => {
          call.changed('backups');
          return backup;
        };
      },
    },

    'backup.folder': {
      async prepare(stage, { path = null }) {
        await backups.keepDaily(
          stage.read(({ now }) => now),
          backups.folder(path),
        );
        return (call) => {
          chosenFolder.write(call.db, path);
          call.changed('backups');
          return backups.list();
        };
      },
    },

    'backup.inherit': {
      async prepare(stage, { path, keys }) {
        const now = stage.read((call) => call.now);
        const owner = stage.read(({ db }) => findOwner(db));
        if (owner) throw loomInTheWay(owner);
        const restoration = await prepareRestoration({
          home: core.home,
          configFolder: core.configFolder,
          path,
          now,
          proof: { keys },
        });
        return () => {
          core.requestRestore(restoration);
          return { restored: restoration.restored };
        };
      },
    },

    'backup.restore': {
      async prepare(stage, { path, pin }) {
        const hasOwner = stage.read(({ db }) => findOwner(db) !== undefined);
        if (hasOwner) await checkPin(stage, pin);
        const { now, legacy } = stage.read(({ db, now: at }) => ({
          now: at,
          legacy: hasOwner ? legacyOf(db) : undefined,
        }));
        const restoration = await prepareRestoration({
          home: core.home,
          configFolder: core.configFolder,
          path,
          now,
          legacy,
          proof: hasOwner ? undefined : { pin },
        });
        return () => {
          core.requestRestore(restoration);
          return { restored: restoration.restored, replaced: restoration.replaced };
        };
      },
    },
  };
}
