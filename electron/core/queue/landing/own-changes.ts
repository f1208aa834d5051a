import { join } from 'node:path';
import type { Change } from '#core/code/changes/changes.ts';
import { mergeVersions } from '#core/code/changes/merge.ts';
import { without, type FileSum } from '#core/code/changes/sum.ts';
import { contentOnDisk } from '#core/code/changes/whereabouts.ts';
import type { ContentStore } from '#core/code/trees/store.ts';
import { isUnstored, type Version } from '#core/code/trees/versions.ts';
import { readBlobs } from '#core/kernel/git/cat-file.ts';
import { blobOf, isLink, modeOf, type Entry } from '#core/kernel/git/entries.ts';
import { writeAsCommitted, writeBlob } from '#core/kernel/git/hash-object.ts';
import { entriesIn } from '#core/kernel/git/ls-tree.ts';

/** The user's repository, and the store in which its files are merged. */
export interface Stores {
  repository: string;
  store: ContentStore;
}

export interface Applied {
  /** By path from the top, what differs from the commit. */
  entries: Map<string, Entry | null>;
  conflicts: string[];
}

/** Of a file's earlier versions, so many are compared with what is committed. */
const versionsTried = 20;

/**
 * What a commit's files become with one work's changes, and with nobody else's that lie in the same files. In
 * `ownTree`, a worktree of the work's own, a file in which its agent has settled a conflict is taken as it is.
 */
export async function applyOwnChanges(
  stores: Stores,
  commit: string,
  files: FileSum[],
  changes: Change[],
  ownTree?: string,
): Promise<Applied> {
  const committed = await entriesIn(
    stores.repository,
    commit,
    files.map(({ last }) => last.path),
  );
  const changesByPath = Map.groupBy(changes, ({ path }) => path);
  const applied: Applied = { entries: new Map(), conflicts: [] };
  for (const file of files) {
    const { path } = file.last;
    const ours = committed.get(path) ?? null;
    if (ownTree && (await hasConflictMarkers(join(ownTree, path), stores, file))) {
      applied.conflicts.push(file.path);
      continue;
    }
    const after = await asCommitted(stores, path, file.after);
    if (after === ours) continue;
    const before = await startOfWhatIsLeft(stores, file, changesByPath.get(path) ?? [], ours);
    const clean = await mergeEntries(stores, ours, before, after);
    const merged = clean === undefined && ownTree ? await asSettled(stores, ownTree, file) : clean;
    if (merged === undefined) applied.conflicts.push(file.path);
    else if (merged !== ours) applied.entries.set(path, merged);
  }
  return applied;
}

const isMarked = (content: Buffer | undefined): boolean =>
  [/^<{7} /m, /^>{7} /m].every((marker) => marker.test(content?.toString('latin1') ?? ''));

/** Unless it had them before, as a test of a merge tool might. */
async function hasConflictMarkers(file: string, { store }: Stores, { before }: FileSum): Promise<boolean> {
  return (
    isMarked(await contentOnDisk(file)) && (before === null || !isMarked(await store.read(blobOf(before))))
  );
}

async function asSettled(
  { repository }: Stores,
  tree: string,
  { after, last: { path } }: FileSum,
): Promise<Entry | null> {
  const content = await contentOnDisk(join(tree, path));
  return content === undefined
    ? null
    : `${modeOf(after ?? '100644')} ${await writeAsCommitted(repository, path, content)}`;
}

/** An agent may commit a file and go on changing it. Then only its later changes are still to be made. */
async function startOfWhatIsLeft(
  stores: Stores,
  file: FileSum,
  changes: Change[],
  ours: Entry | null,
): Promise<Entry | null> {
  const { path } = file.last;
  const before = await asCommitted(stores, path, file.before);
  if (before === ours) return before;
  for (const [position, { after }] of [...changes.entries()].slice(-versionsTried, -1).reverse()) {
    if (isUnstored(after) || (await asCommitted(stores, path, after)) !== ours) continue;
    return asCommitted(
      stores,
      path,
      (await without(stores.store, file.after, changes.slice(position + 1))).version,
    );
  }
  return before;
}

/** The store has a file's bytes as they were on disk, and a repository has them after its filters and line ends. */
export async function asCommitted(
  { repository, store }: Stores,
  path: string,
  version: Version,
): Promise<Entry | null> {
  if (version === null) return null;
  const content = await store.read(blobOf(version));
  return `${modeOf(version)} ${await (isLink(version) ? writeBlob(repository, content) : writeAsCommitted(repository, path, content))}`;
}

/** Merges three entries of the repository into a fourth. Undefined for a conflict. */
export async function mergeEntries(
  { repository, store }: Stores,
  ours: Entry | null,
  ancestor: Entry | null,
  theirs: Entry | null,
): Promise<Entry | null | undefined> {
  if (ours === ancestor || ours === theirs) return theirs;
  if (ours === null || ancestor === null || theirs === null) return ancestor === theirs ? ours : undefined;
  const contents = await readBlobs(repository, [ours, ancestor, theirs].map(blobOf));
  const inStore = async (entry: Entry): Promise<Entry> =>
    `${modeOf(entry)} ${await writeBlob(store.place, contents.get(blobOf(entry)) ?? Buffer.of())}`;
  const { version, isClean } = await mergeVersions(
    store,
    await inStore(ours),
    await inStore(ancestor),
    await inStore(theirs),
  );
  if (!isClean || version === null) return undefined;
  return `${modeOf(version)} ${await writeBlob(repository, await store.read(blobOf(version)))}`;
}
