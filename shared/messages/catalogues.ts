import { backups } from './backups.ts';
import { guard } from './guard.ts';
import { hosts } from './hosts.ts';
import { identity } from './identity.ts';
import { kernel } from './kernel.ts';
import { loom } from './loom.ts';
import { oversight } from './oversight.ts';
import { runs } from './runs.ts';
import { validation } from './validation.ts';
import { vault } from './vault.ts';

/** A key begins with its catalogue's name here, as in `loom.noSuchCard`. The Spanish is in renderer/ui/messages. */
export const catalogues = {
  backups,
  guard,
  hosts,
  identity,
  kernel,
  loom,
  oversight,
  runs,
  validation,
  vault,
};
