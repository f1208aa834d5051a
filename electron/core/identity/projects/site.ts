import { isAbsolute, join, relative } from 'node:path';
import { findCheckout, realPath, type Checkout } from '#core/kernel/disk/checkout.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

/** What the disk says of a folder. */
export interface Site {
  folder: string;
  /** The same folder in the main working tree, which is where projects are registered. */
  mainFolder: string;
  checkout?: Checkout;
}

export function surveyFolder(path: string): Site {
  if (!isAbsolute(path)) {
    throw new TelarError('invalid', say('identity.relativeFolder', { path }));
  }
  const folder = realPath(path);
  const checkout = findCheckout(folder);
  if (checkout === undefined) return { folder, mainFolder: folder };
  const mainFolder = join(checkout.mainTree, relative(checkout.tree, folder));
  return { folder, mainFolder, checkout };
}
