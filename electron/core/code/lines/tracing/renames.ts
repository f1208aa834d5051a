import type { Change } from '#core/code/changes/changes.ts';
import { treesOf } from '#core/code/changes/sum.ts';
import { blobsOf } from '#core/code/trees/versions.ts';
import { sizesOf } from '#core/kernel/git/cat-file.ts';
import { lineCountsBetween } from '#core/kernel/git/diff-tree.ts';
import { hasPassages } from '../memory/passages.ts';
import type { Memory } from '../memory/recollection.ts';
import type { ProjectFile } from '../project-file.ts';

export interface Traceable {
  change: Change;
  file: ProjectFile;
  /** For a file that is new: the removal of the one that it was. */
  former?: Traceable;
}

/** Gives each new file the one that it was renamed from, as git tells that, so that the two are compared as one edit. */
export async function pairRenames({ books, store }: Memory, all: Traceable[]): Promise<void> {
  const ends = all.filter(({ change }) => change.before === null || change.after === null);
  if (!ends.some(({ change }) => change.before === null) || !ends.some(({ change }) => change.after === null))
    return;
  const blobOf = ({ change }: Traceable): string[] => blobsOf([change.before, change.after]);
  const kept = await sizesOf(store.place, ends.flatMap(blobOf));
  const stored = ends.filter((each) => blobOf(each).every((blob) => kept.has(blob)));

  const byPath = new Map(stored.map((each) => [each.change.path, each]));
  const trees = await treesOf(
    store,
    stored.map(({ change }) => change),
  );
  for (const { path, renamedFrom } of await lineCountsBetween(store.place, ...trees)) {
    const [added, former] = [byPath.get(path), byPath.get(renamedFrom ?? '')];
    if (added === undefined || former?.file.project !== added.file.project) continue;
    // One that has a past of its own has only come back, however much it is like another that went.
    if (!books.read(({ db }) => hasPassages(db, added.file))) added.former = former;
  }
}
