import { catchUp } from '#core/code/changes/catch-up.ts';
import { lastSeen, rootOf } from '#core/code/trees/root.ts';
import type { Tree } from '#core/code/trees/tree.ts';
import { isUnstored } from '#core/code/trees/versions.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { obstructedIn, rewrite, type Recovery, type Rewritten } from '#core/code/undo/rewrite.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { asCheckedOut, readBlobs } from '#core/kernel/git/cat-file.ts';
import { differencesBetween } from '#core/kernel/git/diff-tree.ts';
import { blobOf, isLink, modeOf, type Entry } from '#core/kernel/git/entries.ts';
import { writeBlob } from '#core/kernel/git/hash-object.ts';
import { commandInProgress } from '#core/kernel/git/in-progress.ts';
import { mergeCommits, trialCommit } from '#core/kernel/git/merge-tree.ts';
import { branchRef, commitNamed } from '#core/kernel/git/refs.ts';
import { resetKeepingFiles } from '#core/kernel/git/reset.ts';
import { asCommitted } from './own-changes.ts';
import { treeAfter } from './plan.ts';

/**
 * Puts a worktree on top of the branch that it conflicts with, so that its agent need only edit files: a host's sandbox may
 * keep it from git. All its changes are then uncommitted, with markers where they conflict, and a snapshot has its commits.
 * Undefined where nothing conflicts. `files` are those with markers, and absent where the worktree had to be left as it was.
 */
export function catchUpWithBranch(
  workshop: Workshop,
  books: Books,
  recovery: Recovery,
  place: Tree,
  work: string,
  branch: string,
): Promise<{ files?: string[] } | undefined> {
  return workshop.at(books, place, async (tree) => {
    const { top, store } = tree;
    const [status, target] = [await catchUp(tree), await commitNamed(top, branchRef(branch))];
    const root = await rootOf(tree);
    if (!status?.commit || !root || !target || (await commandInProgress(top))) return undefined;
    const stores = { repository: top, store };

    const uncommitted = new Map<string, Entry | null>();
    for (const [path, version] of await lastSeen(
      tree,
      root,
      status.files.map((file) => file.path),
    ))
      if (!isUnstored(version)) uncommitted.set(path, await asCommitted(stores, path, version));
    const own = await trialCommit(top, await treeAfter(stores, status.commit, uncommitted), status.commit);
    const merged = await mergeCommits(top, target, own);
    if (merged.conflicts.length === 0) return undefined;

    const differences = await differencesBetween(top, own, merged.tree);
    const present = await lastSeen(
      tree,
      root,
      differences.map(({ path }) => path),
    );
    const files: Rewritten[] = [];
    for (const { path, after } of differences) {
      const content =
        after &&
        (isLink(after)
          ? (await readBlobs(top, [blobOf(after)])).get(blobOf(after))
          : await asCheckedOut(top, path, blobOf(after)));
      files.push({
        path,
        before: present.get(path) ?? null,
        after: after && content ? `${modeOf(after)} ${await writeBlob(store.place, content)}` : null,
      });
    }
    if (files.some(({ before }) => isUnstored(before)) || obstructedIn(top, files).length > 0) return {};
    await rewrite(books, recovery, [{ tree, status, files }], { reason: 'restore', work, done() {} });
    await resetKeepingFiles(top, target);
    await catchUp(tree);
    return { files: merged.conflicts };
  });
}
