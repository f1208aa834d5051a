import type { catalogues as english } from '#shared/messages/catalogues.ts';
import * as backups from './backups.ts';
import * as guard from './guard.ts';
import * as hosts from './hosts.ts';
import * as identity from './identity.ts';
import * as kernel from './kernel.ts';
import * as loom from './loom.ts';
import * as oversight from './oversight.ts';
import * as runs from './runs.ts';
import * as validation from './validation.ts';
import * as vault from './vault.ts';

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
} satisfies Record<keyof typeof english, unknown>;
