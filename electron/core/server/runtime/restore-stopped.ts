import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findOwner } from '#core/identity/owner/owner.ts';
import {
  legacyOf,
  type Legacy,
  expectPinOf,
  loomInTheWay,
  prepareRestoration,
  type Proof,
} from '#core/upkeep/backups/restore.ts';
import { openStore } from '#db/open.ts';
import type { Row } from '#db/tables.ts';
import { configFolder, dataFiles } from '#shared/folders.ts';
import type { Output } from '#shared/operations/index.ts';
import { prepareHome, thisMachine } from './home.ts';
import { lockHome } from './takeover.ts';

/** Restores with no core, because none can start on the damaged loom that most needs it. */
export async function restoreStopped(path: string, proof: Proof): Promise<Output<'backup.restore'>> {
  const home = prepareHome();
  const lock = lockHome(home);
  try {
    const { owner, legacy } = salvage(join(home, dataFiles.database));
    if (owner && 'keys' in proof) throw loomInTheWay(owner);
    if (owner && 'pin' in proof) await expectPinOf(owner, proof.pin, 'this loom');
    const restoration = await prepareRestoration({
      home,
      configFolder: configFolder(thisMachine()),
      path,
      legacy,
      now: Date.now(),
      proof: owner ? undefined : proof,
    });
    restoration.complete();
    return { restored: restoration.restored, replaced: restoration.replaced };
  } finally {
    lock.release();
  }
}

function salvage(database: string): { owner?: Row<'owner'>; legacy?: Legacy } {
  try {
    if (!existsSync(database)) return {};
    const store = openStore(database);
    try {
      return { owner: findOwner(store), legacy: legacyOf(store) };
    } finally {
      store.close();
    }
  } catch {
    return {};
  }
}
