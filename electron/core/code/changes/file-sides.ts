import type { ContentStore } from '#core/code/trees/store.ts';
import { lineCountsBetween } from '#core/kernel/git/diff-tree.ts';
import { blobOf } from '#core/kernel/git/entries.ts';
import { type Mask } from '#core/kernel/masking/mask-writes.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { FileSides } from '#shared/operations/code/changes.ts';
import type { Version } from '../trees/versions.ts';
import { isStored, treesOf, type FileSum } from './sum.ts';

/** What one of these files held before and after. A renamed one is compared with its former name. */
export async function sidesOf(
  store: ContentStore,
  files: Pick<FileSum, 'path' | 'before' | 'after'>[],
  path: string,
  mask: Mask,
): Promise<FileSides> {
  const named = new Map(files.filter(isStored).map((file) => [file.path, file]));
  const counts = await lineCountsBetween(store.place, ...(await treesOf(store, files)));
  const file = counts.find((each) => each.path === path);
  if (file === undefined) throw new TelarError('not_found', say('code.notInDiff', { path }));

  async function read(version: Version | undefined): Promise<string | undefined> {
    if (!version) return undefined;
    const content = await store.read(blobOf(version));
    if (!file?.isBinary) return mask(content.toString());
    // Latin-1 keeps every byte, so that only a secret changes.
    return Buffer.from(mask(content.toString('latin1')), 'latin1').toString('base64');
  }
  const [before, after] = await Promise.all([
    read(named.get(file.renamedFrom ?? path)?.before),
    read(named.get(path)?.after),
  ]);
  return { before, after, encoding: file.isBinary ? 'base64' : 'utf8' };
}
