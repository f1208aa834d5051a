import { forEachUnhurried } from '#core/kernel/dispatch/unhurried.ts';
import { entriesIn } from '#core/kernel/git/ls-tree.ts';
import type { Status } from '#core/kernel/git/status.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import { lookOnDisk, type Sighting } from './disk.ts';
import { reflogSizeOf } from './reflog.ts';
import { repositoryOf } from './tree.ts';
import { isUnstored, unstored, type Version } from './versions.ts';
import {
  dropFiles,
  keepFile,
  updateTree,
  watchedFiles,
  watchedTree,
  writeEach,
  type WatchedFile,
} from './watched-rows.ts';
import type { OpenTree } from './workshop.ts';

/** What Telar last saw of a tree, in the large. */
export interface Root {
  root: string;
  head: string | undefined;
  privacy: string;
  lookedAt: number;
  logged: number;
}

/** Undefined for a tree that has yet to be read whole. */
export async function rootOf({ books, store, top }: OpenTree): Promise<Root | undefined> {
  const row = books.read(({ db }) => watchedTree(db, top));
  if (!row?.root || !(await store.hasTree(row.root))) return undefined;
  const { root, head, privacy, looked_at: lookedAt, logged } = row;
  return { root, head: head ?? undefined, privacy, lookedAt, logged };
}

/** What the files held when Telar last saw them. */
export async function lastSeen(
  tree: OpenTree,
  { root }: Root,
  paths: string[],
): Promise<Map<string, Version>> {
  const rows = tree.books.read(({ db }) => watchedFiles(db, tree.top, paths));
  const stored = await entriesIn(
    tree.store.place,
    root,
    paths.filter((path) => !rows.has(path)),
  );
  return new Map(
    paths.map((path) => [
      path,
      rows.has(path) ? (rows.get(path)?.version ?? null) : (stored.get(path) ?? null),
    ]),
  );
}

/** Stores those of the files that may be stored, and says what each holds. */
export async function storeFiles(
  { store, top }: OpenTree,
  paths: string[],
  sightings: Map<string, Sighting>,
): Promise<WatchedFile[]> {
  const storable: string[] = [];
  let bytes = 0;
  await forEachUnhurried(paths, (path) => {
    const seen = sightings.get(path);
    if (seen === undefined || seen.unstorable) return;
    storable.push(path);
    bytes += seen.size;
  });
  if (bytes > limits.watchedBytes)
    throw new TelarError(
      'too_large',
      say('code.tooManyBytes', { top, gibibytes: limits.watchedBytes / 2 ** 30 }),
    );
  const entries = await store.add(top, storable);
  const files: WatchedFile[] = [];
  await forEachUnhurried(paths, (path) => {
    const seen = sightings.get(path);
    const version = seen?.unstorable ? unstored(seen.unstorable, seen.stamp) : (entries.get(path) ?? null);
    files.push({ path, version, stamp: seen && !seen.isFresh ? seen.stamp : null });
  });
  return files;
}

/** Reads every file, and records no change: what is there is where the watch begins. */
export async function readWhole(tree: OpenTree): Promise<Status> {
  const { books, store, top, listing, privacy } = tree;
  const logged = reflogSizeOf(top);
  const [status, paths] = await Promise.all([listing.status(), listing.all()]);
  const files = await storeFiles(tree, paths, await lookOnDisk(top, paths, tree.isPrivate));
  const root = await store.treeWith(undefined, entriesOf(files));
  const row = { tree: top, repository: repositoryOf(top) ?? null, head: status.commit ?? null, privacy };
  // The root comes last, so that a reading which is cut short begins again.
  await books.write(({ db, now }) => {
    db.run(query.replaceInto('watched_trees').values({ ...row, root: null, looked_at: now, logged }));
    dropFiles(db, top);
  });
  await writeEach(books, files.filter(staysWatched(status)), ({ db }, file) => keepFile(db, top, file));
  await books.write(({ db }) => updateTree(db, top, { root }));
  return status;
}

/** Makes a new root of all that was seen since the last. `status` is that of a tree which was just caught up with. */
export async function renewRoot(tree: OpenTree, { root }: Root, status: Status): Promise<string> {
  const { books, store, top } = tree;
  const files = [...books.read(({ db }) => watchedFiles(db, top)).values()];
  if (files.length === 0) return root;
  const renewed = await store.treeWith(root, entriesOf(files));
  const stays = staysWatched(status);
  await books.write(({ db }) => {
    updateTree(db, top, { root: renewed });
    dropFiles(
      db,
      top,
      files.flatMap((file) => (stays(file) ? [] : file.path)),
    );
  });
  return renewed;
}

function* entriesOf(files: WatchedFile[]): Generator<[string, Version]> {
  for (const { path, version } of files) yield [path, isUnstored(version) ? null : version];
}

/** Git says when a committed file changes, but not when an uncommitted one changes back or goes. */
function staysWatched({ files }: Status): (file: WatchedFile) => boolean {
  const uncommitted = new Set(files.map(({ path }) => path));
  return ({ path, version }) => uncommitted.has(path) || isUnstored(version);
}
