import { backups } from './backups.ts';
import { cleanUp } from './clean-up.ts';
import { guard } from './guard.ts';
import { harvest } from './harvest.ts';
import { hosts } from './hosts.ts';
import { identity } from './identity.ts';
import { kernel } from './kernel.ts';
import { log } from './log.ts';
import { loom } from './loom.ts';
import { oversight } from './oversight.ts';
import { queue } from './queue.ts';
import { runs } from './runs.ts';
import { validation } from './validation.ts';
import { vault } from './vault.ts';

/** A key begins with its catalogue's name here, as in `loom.noSuchCard`. The Spanish is in renderer/ui/messages. */
export const catalogues = {
  backups,
  cleanUp,
  guard,
  harvest,
  hosts,
  identity,
  kernel,
  log,
  loom,
  oversight,
  queue,
  runs,
  validation,
  vault,
};
