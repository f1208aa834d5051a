import pLimit from 'p-limit';
import { baseRefsOf } from '#core/code/trees/base-branch.ts';
import { fileOnDisk } from '#core/code/trees/disk.ts';
import type { ContentStore } from '#core/code/trees/store.ts';
import { repositoryOf } from '#core/code/trees/tree.ts';
import { blobsOf, type Version } from '#core/code/trees/versions.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import { readBlobs } from '#core/kernel/git/cat-file.ts';
import { blobOf } from '#core/kernel/git/entries.ts';
import { headOf } from '#core/kernel/git/head.ts';
import { refsOf } from '#core/kernel/git/refs.ts';
import { statusOf } from '#core/kernel/git/status.ts';
import { worktreesOf } from '#core/kernel/git/worktrees.ts';
import { type WorkChanges } from '#shared/operations/code/changes.ts';
import type { CodeState } from '#shared/vocabulary.ts';
import { isStored, type FileSum } from './sum.ts';
import { shareHeldOf, sharesHeldIn, type Edit } from './traces.ts';

/** One tree that a work changed. */
export interface Worked {
  top: string;
  /** As it was recorded, for the tree may be gone. */
  repository: string | undefined;
  /** The commit that the tree was at before the work's first change. */
  since: string | null;
  files: FileSum[];
}

/** A work is only as far along as its last file. */
const leastFirst: CodeState[] = ['uncommitted', 'unmerged', 'landed'];
/** Less than this of a file's change may be there by chance. */
const leastShare = 0.5;
const filesAtOnce = 16;

export type Location = Pick<WorkChanges, 'code' | 'folder' | 'branch'>;

/** Also names the tree in which the work was last changed, unless that is gone. */
export async function locate(store: ContentStore, trees: Worked[]): Promise<Location> {
  const last = trees.flatMap(({ files }) => files).sort((a, b) => b.last.key - a.last.key)[0]?.last;
  const folder = last && kindOf(last.tree) === 'folder' ? last.tree : undefined;
  const [code, head] = await Promise.all([
    whereIsCode(store, trees),
    folder && repositoryOf(folder) ? headOf(folder) : undefined,
  ]);
  return { code, folder, branch: head?.branch };
}

export async function whereIsCode(store: ContentStore, trees: Worked[]): Promise<CodeState> {
  const states = new Set((await Promise.all(trees.map((tree) => statesIn(store, tree)))).flat());
  return leastFirst.find((state) => states.has(state)) ?? 'none';
}

/** For each of the files that were stored, in order. */
export async function statesIn(store: ContentStore, worked: Worked): Promise<CodeState[]> {
  const { top, since } = worked;
  const files = worked.files.filter(isStored);
  const contents = await readBlobs(
    store.place,
    blobsOf(files.flatMap(({ before, after }) => [before, after])),
  );
  const contentOf = (version: Version): Buffer | undefined =>
    version === null ? undefined : contents.get(blobOf(version));
  const edits = files.map(({ last, before, after }) => ({
    path: last.path,
    before: contentOf(before),
    after: contentOf(after),
  }));
  const isThere = kindOf(top) === 'folder';
  const readDisk = (): Promise<number[]> =>
    pLimit(filesAtOnce).map(edits, async (edit) =>
      isThere ? shareHeldOf(edit)(await contentOnDisk(`${top}/${edit.path}`)) : 0,
    );

  const repository = repositoryOf(top) ?? worked.repository;
  const isRepository =
    repository !== undefined && kindOf(repository) === 'folder' && (repository !== top || repositoryOf(top));
  if (!isRepository) return (await readDisk()).map((share) => (share >= leastShare ? 'uncommitted' : 'none'));
  const [onDisk, { landed, unmerged, isOnBase }, status] = await Promise.all([
    readDisk(),
    sharesCommitted(repository, top, since, edits),
    isThere ? statusOf(top) : undefined,
  ]);
  const uncommitted = new Set(status?.files.map(({ path }) => path));
  return onDisk.map((share, position) => {
    const [inBase = 0, elsewhere = 0] = [landed[position], unmerged[position]];
    const best = Math.max(share, inBase, elsewhere);
    if (best < leastShare) return 'none';
    if (inBase === best) return 'landed';
    if (elsewhere === best) return 'unmerged';
    if (uncommitted.has(edits[position]?.path ?? '')) return 'uncommitted';
    // A filter, such as that of LFS, commits other bytes than those on disk.
    return isOnBase ? 'landed' : 'unmerged';
  });
}

async function sharesCommitted(
  repository: string,
  top: string,
  since: string | null,
  edits: Edit[],
): Promise<{ landed: number[]; unmerged: number[]; isOnBase: boolean }> {
  const [refs, worktrees] = await Promise.all([refsOf(repository), worktreesOf(repository)]);
  const base = (await baseRefsOf(repository, refs)).map(({ commit }) => commit);
  const older = since === null ? [] : [`^${since}`];
  const tips = [...refs, ...worktrees].flatMap(({ commit }) => commit ?? []);
  const [landed, unmerged] = await Promise.all([
    sharesHeldIn(repository, [...base, ...older], edits),
    sharesHeldIn(repository, [...tips, ...base.map((commit) => `^${commit}`), ...older], edits),
  ]);
  return {
    landed,
    unmerged,
    isOnBase: base.includes(worktrees.find(({ folder }) => folder === top)?.commit ?? ''),
  };
}

/** Undefined where there is no file, and for one too large to have been stored. */
export async function contentOnDisk(file: string): Promise<Buffer | undefined> {
  return (await fileOnDisk(file))?.content;
}
