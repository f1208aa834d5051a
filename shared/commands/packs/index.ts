import { clouds } from './clouds.ts';
import { containers } from './containers.ts';
import { databases } from './databases.ts';
import { environment } from './environment.ts';
import { git } from './git.ts';
import { infrastructure } from './infrastructure.ts';
import { keys } from './keys.ts';
import { logins } from './logins.ts';
import type { PackName } from './names.ts';
import type { Pack } from './pack.ts';
import { publishing } from './publishing.ts';
import { system } from './system.ts';

export const packs: Record<PackName, Pack> = {
  git,
  databases,
  containers,
  infrastructure,
  clouds,
  publishing,
  system,
  environment,
  keys,
  logins,
};
