import type { ContentStore } from '#core/code/trees/store.ts';
import { shownPath } from '#core/code/trees/tree.ts';
import { blobsOf, isUnstored, type Version } from '#core/code/trees/versions.ts';
import { runsOf, type Change } from './changes.ts';
import { mergeVersions, type Merged } from './merge.ts';

/** All that a work did to one file. Between `before` and `after` lie its own lines, and nobody else's. */
export interface FileSum {
  /** As it is shown. */
  path: string;
  before: Version;
  after: Version;
  last: Change;
  /** The works or sessions whose calls overlapped with one that changed it. */
  sharedWith: string[];
}

/** A version of a file with some changes to it taken back, the newest first. */
export async function without(store: ContentStore, version: Version, changes: Change[]): Promise<Merged> {
  let merged: Merged = { version, isClean: true };
  for (const run of runsOf(changes).reverse()) {
    const next = await mergeVersions(
      store,
      merged.version,
      run.at(-1)?.after ?? null,
      run[0]?.before ?? null,
    );
    merged = { version: next.version, isClean: merged.isClean && next.isClean };
  }
  return merged;
}

export function sharersOf(changes: Change[]): string[] {
  return [...new Set(changes.flatMap(({ shared_with }) => JSON.parse(shared_with ?? '[]') as string[]))];
}

/** By path. A file that ends as it began is left out. */
export async function sumOf(store: ContentStore, changes: Change[]): Promise<FileSum[]> {
  const files: FileSum[] = [];
  for (const [path, ofFile] of Map.groupBy(changes, (change) =>
    shownPath({ ...change, top: change.tree }, change.path),
  )) {
    const last = ofFile.at(-1);
    if (last === undefined) continue;
    const { version: before } = await without(store, last.after, ofFile);
    if (before !== last.after)
      files.push({ path, before, after: last.after, last, sharedWith: sharersOf(ofFile) });
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

export const isStored = ({ before, after }: Pick<FileSum, 'before' | 'after'>): boolean =>
  !isUnstored(before) && !isUnstored(after);

/** Two trees of the store, between which git gives the diff of these files. */
export async function treesOf(
  store: ContentStore,
  files: Pick<FileSum, 'path' | 'before' | 'after'>[],
): Promise<[string, string]> {
  const stored = files.filter(isStored);
  await store.expectKept(blobsOf(stored.flatMap(({ before, after }) => [before, after])));
  const treeOf = (side: 'before' | 'after'): Promise<string> =>
    store.treeWith(
      undefined,
      stored.map((file) => [file.path, file[side]] as const),
    );
  return Promise.all([treeOf('before'), treeOf('after')]);
}
