import { basename, dirname, join, normalize, resolve } from 'pathe';
import { stashesOf, type DoomedTip, type Tip } from '#core/code/snapshots/commits.ts';
import { statsOf } from '#core/code/trees/disk.ts';
import type { Listing } from '#core/code/trees/listing.ts';
import { repositoryOf, type Tree } from '#core/code/trees/tree.ts';
import { findCheckout, kindOf, realPath } from '#core/kernel/disk/checkout.ts';
import { wouldClean } from '#core/kernel/git/clean.ts';
import { branchOf, branchRef, commitNamed, refsOf, stashRef } from '#core/kernel/git/refs.ts';
import { withWildcards } from '#core/kernel/git/runner.ts';
import { statusOf, type UncommittedFile } from '#core/kernel/git/status.ts';
import { worktreesOf } from '#core/kernel/git/worktrees.ts';
import { pathBelow, reaches } from '#shared/commands/private-paths.ts';
import type { Target } from '#shared/commands/reading.ts';
import type { Discard } from './discards.ts';

/** What would really go from one tree, whoever made it. */
export interface Stake {
  top: string;
  files: (UncommittedFile & { keepsStaged?: boolean })[];
  ignored: string[];
  tips: DoomedTip[];
  /** The repository itself, or a part of it. */
  history?: string;
}

/** The tree that the agent works in, which need not be a repository. */
export interface Home {
  tree: Tree | undefined;
  listingOf(top: string): Listing;
}

const nothingIn = (top: string): Stake => ({ top, files: [], ignored: [], tips: [] });
/** What people remove from `.git` in the ordinary way, and what holds no history. */
const expendableInGit =
  /\.lock$|^(hooks|info|rebase-\w+|sequencer)(\/|$)|^(gc\.log|[A-Z_]+_(HEAD|MSG|EDITMSG))$/;

function topOf(path: string, { tree }: Home): string | undefined {
  const top = findCheckout(path)?.tree;
  const isInOwn = tree !== undefined && pathBelow(tree.top, path) !== undefined;
  if (top === undefined) return isInOwn ? tree.top : undefined;
  return isInOwn && pathBelow(tree.top, top) === undefined ? tree.top : normalize(top);
}

export async function stakesOf(discards: Discard[], home: Home): Promise<Stake[]> {
  const stakes = await removedBy(
    discards.flatMap((each) => (each.kind === 'removal' ? each.target : [])),
    home,
  );
  for (const discard of discards)
    if (discard.kind !== 'removal') stakes.push(...(await stakesInGit(discard, home)));
  return stakes;
}

async function stakesInGit(discard: Exclude<Discard, { kind: 'removal' }>, home: Home): Promise<Stake[]> {
  const folder = realPath(discard.folder);
  const checkout = kindOf(folder) && findCheckout(folder);
  // Git will refuse.
  if (!checkout) return [];
  const top = normalize(checkout.tree);
  switch (discard.kind) {
    case 'set aside':
      return [nothingIn(top)];
    case 'edits': {
      const { pathspecs, keepsStaged, untrackedToo } = discard;
      const { files } = await statusOf(withWildcards(folder), { pathspecs });
      const lost = files.filter(
        ({ isTracked, isUnstaged }) => (isTracked || untrackedToo) && (isUnstaged || !keepsStaged),
      );
      return [{ ...nothingIn(top), files: lost.map((file) => ({ ...file, keepsStaged })) }];
    }
    case 'untracked': {
      const paths = await wouldClean(folder, discard.options, discard.pathspecs);
      const targets = paths.map((path): Target => ({ path: resolve(folder, path), reach: 'below' }));
      return targets.length === 0 ? [nothingIn(top)] : removedFrom(top, targets, home);
    }
    case 'stashes': {
      const refs = await refsOf(top);
      const chosen = discard.which && (await commitNamed(top, discard.which));
      const stashes = (await stashesOf(top, refs)).filter(
        ({ commit }) => discard.which === undefined || commit === chosen,
      );
      return [{ ...nothingIn(top), tips: await doom(top, stashes) }];
    }
    case 'branches':
      return [{ ...nothingIn(top), tips: await doomBranches(top, discard) }];
    case 'worktree': {
      const [, ...linked] = await worktreesOf(top);
      const { name, isForced } = discard;
      const named = linked.filter(
        (each) =>
          name === undefined ||
          each.folder === realPath(resolve(folder, name)) ||
          each.folder.endsWith(`/${name}`),
      );
      const stakes = await removedBy(
        named.map((each) => ({ path: each.folder, reach: 'below' })),
        home,
      );
      // Unforced, git refuses while anything is uncommitted, but takes the ignored files all the same.
      return stakes.map((stake) => (isForced ? stake : { ...stake, files: [] }));
    }
  }
}

async function removedBy(named: Target[], home: Home): Promise<Stake[]> {
  const own = home.tree?.top;
  const placed = named.flatMap((each) => {
    if (each.unknown) return [];
    // To remove a link leaves what it points to.
    const path = normalize(
      each.glob === undefined ? join(realPath(dirname(each.path)), basename(each.path)) : realPath(each.path),
    );
    const [target, stats] = [{ ...each, path }, statsOf(path)];
    const tops = [
      stats && topOf(stats.isDirectory() ? path : dirname(path), home),
      own && reaches(target, own) ? own : undefined,
    ];
    return [...new Set(tops)].flatMap((top) => (top ? { top, target } : []));
  });
  const stakes = own !== undefined && named.some(({ unknown }) => unknown) ? [nothingIn(own)] : [];
  for (const [top, inTree] of Map.groupBy(placed, (each) => each.top))
    stakes.push(
      ...(await removedFrom(
        top,
        inTree.map(({ target }) => target),
        home,
      )),
    );
  return stakes;
}

/** With the repositories and worktrees inside the tree, which git lists as one entry each. */
async function removedFrom(top: string, targets: Target[], home: Home): Promise<Stake[]> {
  const isRepository = repositoryOf(top) !== undefined;
  const status = isRepository
    ? await statusOf(top, { ignored: true, submodules: true })
    : await home.listingOf(top).status();
  const plain = new Set(targets.flatMap(({ path, glob }) => (glob === undefined ? path : [])));
  const wide = targets.filter(
    ({ path, glob, reach }) => glob !== undefined || (reach && kindOf(path) === 'folder'),
  );
  const isReached = (path: string): boolean =>
    plain.has(`${top}/${path}`) || wide.some((target) => reaches(target, `${top}/${path}`));
  const isNested = (path: string): boolean => statsOf(join(top, path, '.git')) !== undefined;
  // A target may lie inside a folder that is listed whole.
  const inside = (folder: string): string[] =>
    targets.flatMap(({ path, glob = '' }) =>
      pathBelow(`${top}/${folder}`, join(path, glob)) ? (pathBelow(top, join(path, glob)) ?? []) : [],
    );

  const files = status.files.filter(({ path }) => isReached(path) && statsOf(join(top, path)));
  const ignored = status.ignored.flatMap((path) => (isReached(path) ? path : inside(path)));
  const worktrees = isRepository
    ? (await worktreesOf(top)).flatMap(({ folder }) => pathBelow(top, folder) || [])
    : [];
  const nested = [
    ...new Set([...files.map(({ path }) => path), ...ignored, ...worktrees.filter(isReached)]),
  ].filter(isNested);
  const stake = {
    top,
    files: files.filter(({ path }) => !nested.includes(path)).map((file) => ({ ...file, keepsStaged: true })),
    ignored: ignored.filter((path) => !nested.includes(path)),
    ...(isRepository ? await historyRemovedFrom(top, targets, home) : { tips: [] }),
  };
  const inNested = await Promise.all(
    nested.map((path) => removedFrom(join(top, path), [{ path: join(top, path), reach: 'below' }], home)),
  );
  return [stake, ...inNested.flat()];
}

async function historyRemovedFrom(
  top: string,
  targets: Target[],
  { tree }: Home,
): Promise<Pick<Stake, 'tips' | 'history'>> {
  const marker = join(top, '.git');
  const part = targets.find(({ path, glob = '' }) => {
    const below = pathBelow(marker, join(path, glob));
    return below && !expendableInGit.test(below);
  });
  if (part) return { tips: [], history: join(part.path, part.glob ?? '') };
  if (!targets.some((target) => reaches(target, marker))) return { tips: [] };

  const goesWhole = targets.some((target) => reaches(target, top));
  if (kindOf(marker) === 'file' && goesWhole) {
    const { commit, branch } = await statusOf(top);
    return { tips: commit && !branch ? await doom(top, [{ kind: 'worktree', name: top, commit }]) : [] };
  }
  // Another's clone, with nothing of its own, can be cloned again.
  const isOwn = tree !== undefined && findCheckout(tree.top)?.commonDir === findCheckout(top)?.commonDir;
  const refs = await refsOf(top);
  const remote = new Set(
    refs.flatMap(({ name, commit }) => (name.startsWith('refs/remotes/') ? commit : [])),
  );
  const isAllPushed = refs.every(({ name, commit }) => name.startsWith('refs/tags/') || remote.has(commit));
  return { tips: [], history: isOwn || !isAllPushed ? marker : undefined };
}

async function doomBranches(
  top: string,
  { names, to }: Discard & { kind: 'branches' },
): Promise<DoomedTip[]> {
  const [refs, worktrees] = await Promise.all([refsOf(top), worktreesOf(top)]);
  const here = worktrees.find(({ folder }) => folder === top);
  const wanted = names?.map((name) => (name === 'HEAD' ? here?.branch : name));
  const isCheckedOut = (branch: string): boolean => worktrees.some((each) => each.branch === branch);
  const tips = refs.flatMap(({ name, commit }): Tip[] => {
    const branch = branchOf(name);
    return branch !== undefined && (wanted?.includes(branch) ?? !isCheckedOut(branch))
      ? [{ kind: 'branch', name: branch, commit }]
      : [];
  });
  if (names?.includes('HEAD') && here?.commit && !here.branch)
    tips.push({ kind: 'worktree', name: top, commit: here.commit });
  return doom(top, tips, to && (await commitNamed(top, to)));
}

/** Adds to each tip the commits that will still have a name. A stash is too easily dropped to count as one. */
async function doom(top: string, tips: Tip[], to?: string): Promise<DoomedTip[]> {
  const going = new Set([
    stashRef,
    ...tips.flatMap(({ kind, name }) => (kind === 'branch' ? branchRef(name) : [])),
  ]);
  const staying = (await refsOf(top)).flatMap(({ name, commit }) => (going.has(name) ? [] : commit));
  const survivors = [...new Set([...staying, ...(to ? [to] : [])])];
  return tips.map((tip) => ({ ...tip, survivors }));
}
