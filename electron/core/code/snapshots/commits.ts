import { baseRefsOf } from '#core/code/trees/base-branch.ts';
import type { OpenTree } from '#core/code/trees/workshop.ts';
import { differencesOf } from '#core/kernel/git/diff-tree.ts';
import type { FileDifference } from '#core/kernel/git/entries.ts';
import { writeBlob } from '#core/kernel/git/hash-object.ts';
import { commitsOnlyIn, reflogOf } from '#core/kernel/git/log.ts';
import { objectsOnlyIn, packOf, unpack } from '#core/kernel/git/packs.ts';
import {
  branchOf,
  branchRef,
  commitNamed,
  createRef,
  pushStash,
  refsOf,
  stashRef,
  type Ref,
} from '#core/kernel/git/refs.ts';
import type { Status } from '#core/kernel/git/status.ts';

/** A commit that only one stash, branch or worktree holds. */
export interface Tip {
  kind: 'stash' | 'branch' | 'worktree';
  /** A stash's message, a branch's name or a worktree's folder. */
  name: string;
  commit: string;
}

/** One that is about to be dropped, and the commits that will still be there. */
export interface DoomedTip extends Tip {
  survivors: string[];
}

export interface KeptTip extends Tip {
  /** The blob with its objects. Absent where it holds a private file. */
  pack?: string;
  /** Its branch was about to be deleted or moved. */
  wasDoomed?: boolean;
}

/** Of stashes, and of unmerged branches, a snapshot keeps so many of the most recent, besides any that are doomed. */
const mostKept = 10;

export async function stashesOf(top: string, refs: Ref[]): Promise<Tip[]> {
  const log = refs.some(({ name }) => name === stashRef) ? await reflogOf(top, stashRef) : [];
  return log.map(({ commit, subject }) => ({ kind: 'stash', name: subject, commit }));
}

/** What a stash would change, with its untracked files, which a third parent holds. */
export async function differencesInStash(top: string, commit: string): Promise<FileDifference[]> {
  const [base, untracked] = await Promise.all([
    commitNamed(top, `${commit}^`),
    commitNamed(top, `${commit}^3`),
  ]);
  const pairs = [{ from: base, to: commit }, ...(untracked ? [{ from: undefined, to: untracked }] : [])];
  return (await differencesOf(top, pairs)).flat();
}

/** Copies into the store what git would prune were its stash, branch or worktree to go. `earlier` need no second copy. */
export async function keepTips(
  tree: OpenTree,
  status: Status,
  doomed: DoomedTip[],
  earlier: KeptTip[],
): Promise<KeptTip[]> {
  const { top } = tree;
  const refs = await refsOf(top);
  const remotes = refs.filter(({ name }) => name.startsWith('refs/remotes/'));
  const safe = new Set([...(await baseRefsOf(top, refs)), ...remotes].map(({ commit }) => commit));
  const branches = refs.flatMap(({ name, commit }): Tip[] => {
    const branch = branchOf(name);
    return branch === undefined || safe.has(commit) ? [] : [{ kind: 'branch', name: branch, commit }];
  });
  const detached: Tip[] =
    status.commit && !status.branch ? [{ kind: 'worktree', name: top, commit: status.commit }] : [];
  const others = [
    ...(await stashesOf(top, refs)).slice(0, mostKept),
    ...branches.slice(0, mostKept),
    ...detached,
  ];

  const kept: KeptTip[] = [];
  for (const { survivors, ...tip } of doomed)
    kept.push(...(await keep(tree, { ...tip, wasDoomed: true }, survivors)));
  for (const tip of others.filter(
    ({ commit }) => safe.size > 0 && !doomed.some((each) => each.commit === commit),
  )) {
    const copy = earlier.find(({ commit, wasDoomed }) => commit === tip.commit && !wasDoomed);
    kept.push(...(copy ? [{ ...tip, pack: copy.pack }] : await keep(tree, tip, [...safe])));
  }
  return kept;
}

async function keep(
  { top, store, mayBePrivate }: OpenTree,
  tip: KeptTip,
  survivors: string[],
): Promise<KeptTip[]> {
  const objects = await objectsOnlyIn(top, tip.commit, survivors);
  if (objects.length === 0) return [];
  if (objects.some(({ path }) => path !== undefined && mayBePrivate(`${top}/${path}`))) return [tip];
  return [{ ...tip, pack: await writeBlob(store.place, await packOf(top, objects)) }];
}

/** Those that a restore would bring back. A branch that has moved on by itself stays as it is. */
export async function missingTips(repository: string, tips: KeptTip[]): Promise<KeptTip[]> {
  const refs = await refsOf(repository);
  const stashed = new Set((await stashesOf(repository, refs)).map(({ commit }) => commit));
  const holders = refs.flatMap(({ name, commit }) => (name === stashRef ? [] : commit));
  const missing: KeptTip[] = [];
  for (const tip of tips) {
    const hasMovedOn =
      tip.kind === 'branch' && !tip.wasDoomed && refs.some(({ name }) => name === branchRef(tip.name));
    if (tip.pack === undefined || hasMovedOn || stashed.has(tip.commit)) continue;
    const exists = (await commitNamed(repository, tip.commit)) !== undefined;
    if (!exists || (await commitsOnlyIn(repository, tip.commit, holders)).commits.length > 0)
      missing.push(tip);
  }
  return missing;
}

/** It moves no branch. One whose name is taken comes back under another. */
export async function bringBack(repository: string, tip: KeptTip, pack: Buffer): Promise<void> {
  await unpack(repository, pack);
  if (tip.kind === 'stash') return pushStash(repository, tip.commit, tip.name);
  const isFree = tip.kind === 'branch' && (await commitNamed(repository, branchRef(tip.name))) === undefined;
  await createRef(
    repository,
    branchRef(isFree ? tip.name : `restored-${tip.commit.slice(0, 10)}`),
    tip.commit,
  );
}
