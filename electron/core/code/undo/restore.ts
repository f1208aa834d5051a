import { mkdir } from 'node:fs/promises';
import { resolve } from 'pathe';
import { catchUp } from '#core/code/changes/catch-up.ts';
import { bringBack, missingTips, type KeptTip } from '#core/code/snapshots/commits.ts';
import { leftOutOf, tipsOf, treeGone, type SnapshotRow } from '#core/code/snapshots/snapshots.ts';
import { renewRoot, rootOf } from '#core/code/trees/root.ts';
import { repositoryOf, shownPath } from '#core/code/trees/tree.ts';
import type { OpenTree, Workshop } from '#core/code/trees/workshop.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { differencesBetween } from '#core/kernel/git/diff-tree.ts';
import { entriesIn } from '#core/kernel/git/ls-tree.ts';
import { branchRef, commitNamed } from '#core/kernel/git/refs.ts';
import { addBareWorktree, worktreesOf } from '#core/kernel/git/worktrees.ts';
import { entriesOf } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { Rewriting } from '#shared/operations/code/snapshots.ts';
import { warned, type Message } from '#shared/wording.ts';
import { patchOf, pathsOf } from './preview.ts';
import { obstructedIn, rewrite, type Recovery, type Rewritten } from './rewrite.ts';

interface Asked {
  snapshot: SnapshotRow;
  paths: string[] | undefined;
  dryRun: boolean;
}

/** Brings back a snapshot's files, or some of them. Whole, it also brings back its stashes, branches and worktree. */
export function restore(
  workshop: Workshop,
  books: Books,
  recovery: Recovery,
  { snapshot, paths, dryRun }: Asked,
): Promise<Rewriting> {
  const { tree: top, folder, project, root: wanted } = snapshot;
  return workshop.at(books, { top, folder, project: project ?? undefined }, async (opened) => {
    const { store } = opened;
    await store.expectKept([wanted]);
    const repository =
      repositoryOf(top) ??
      (snapshot.repository &&
        snapshot.repository !== top &&
        kindOf(snapshot.repository) &&
        snapshot.repository);
    const tips = repository && paths === undefined ? await missingTips(repository, tipsOf(snapshot)) : [];
    const commits = tips.length === 0 ? undefined : tips.map(({ kind, name }) => ({ kind, name }));

    const isGone = kindOf(top) === undefined;
    if (isGone && dryRun) {
      const files = await planFrom(opened, await store.treeWith(undefined, []), snapshot, paths);
      return {
        files: pathsOf([{ tree: opened, files }]),
        commits,
        ...warned([say('code.treeComesBack', { top })]),
      };
    }
    if (isGone) await remake(opened, snapshot, repository || undefined, tips.splice(0));
    const tree = isGone ? workshop.reopen(opened) : opened;
    const status = await catchUp(tree);
    const root = await rootOf(tree);
    if (status === undefined || root === undefined) throw treeGone(top);

    const planned = await planFrom(tree, await renewRoot(tree, root, status), snapshot, paths);
    const obstructed = obstructedIn(top, planned).map((path) => shownPath(tree, path));
    if (obstructed.length > 0)
      throw new TelarError('conflict', say('code.inTheWay', { files: someOf(obstructed, 20) }));
    const plans = [{ tree, status, files: planned }];
    const reply = { files: pathsOf(plans), commits, ...warned(warningsOf(snapshot, paths)) };
    if (dryRun) return { ...reply, patch: await patchOf(store, plans) };

    // Commits come first: to have them back takes nothing away, whatever becomes of the files.
    if (repository) await bringAllBack(tree, repository, tips);
    if (planned.length === 0) return reply;
    const taken = await rewrite(books, recovery, plans, {
      reason: 'restore',
      work: snapshot.work ?? undefined,
      done({ db }) {
        const restored = entriesOf(JSON.stringify(planned.map(({ path }) => path)));
        const undone = query
          .updateTable('changes')
          .where('work', '=', snapshot.work)
          .where('undone_by', '=', snapshot.id);
        db.run((paths ? undone.where('path', 'in', restored) : undone).set({ undone_by: null }));
      },
    });
    return { ...reply, snapshot: taken };
  });
}

function fileNamed({ tree, folder }: SnapshotRow, path: string): string {
  return path.startsWith(':/') ? resolve(tree, path.slice(':/'.length)) : resolve(folder, path);
}

function isAmong(snapshot: SnapshotRow, paths: string[] | undefined): (path: string) => boolean {
  const files = paths?.map((path) => fileNamed(snapshot, path));
  return (path) => files?.some((file) => pathBelow(file, `${snapshot.tree}/${path}`) !== undefined) ?? true;
}

/** A file that the snapshot could not store was there all the same, so it is not removed as if it were new. */
async function planFrom(
  { store }: OpenTree,
  present: string,
  snapshot: SnapshotRow,
  paths: string[] | undefined,
): Promise<Rewritten[]> {
  if (paths !== undefined) {
    const held = await Promise.all([present, snapshot.root].map((root) => entriesIn(store.place, root)));
    const known = held.flatMap((entries) => [...entries.keys()]);
    const unknown = paths.filter((path) => !known.some(isAmong(snapshot, [path])));
    if (unknown.length > 0)
      throw new TelarError(
        'not_found',
        say('code.notInSnapshot', { id: snapshot.id, files: someOf(unknown) }),
      );
  }
  const leftOut = new Set(leftOutOf(snapshot).map(({ path }) => path));
  const isWanted = isAmong(snapshot, paths);
  return (await differencesBetween(store.place, present, snapshot.root)).filter(
    ({ path }) => isWanted(path) && !leftOut.has(path),
  );
}

function warningsOf(snapshot: SnapshotRow, paths: string[] | undefined): Message[] {
  const { tree: top, folder } = snapshot;
  const files = leftOutOf(snapshot)
    .map(({ path }) => path)
    .filter(isAmong(snapshot, paths));
  return files.length === 0
    ? []
    : [say('code.staysUnstored', { files: someOf(files.map((path) => shownPath({ top, folder }, path))) })];
}

async function bringAllBack({ store }: OpenTree, repository: string, tips: KeptTip[]): Promise<void> {
  // The newest stash was listed first, and goes back on top.
  for (const tip of tips.toReversed())
    if (tip.pack) await bringBack(repository, tip, await store.read(tip.pack));
}

/** A worktree again if its repository is still there, and otherwise a plain folder. */
async function remake(
  tree: OpenTree,
  { head, branch }: SnapshotRow,
  repository: string | undefined,
  tips: KeptTip[],
): Promise<void> {
  if (repository) await bringAllBack(tree, repository, tips);
  if (!repository || head === null || (await commitNamed(repository, head)) === undefined) {
    await mkdir(tree.top, { recursive: true });
    return;
  }
  const isTaken = (await worktreesOf(repository)).some(
    (each) => each.branch === branch && kindOf(each.folder),
  );
  const isAsItWas =
    branch !== null && !isTaken && (await commitNamed(repository, branchRef(branch))) === head;
  await addBareWorktree(repository, tree.top, isAsItWas ? branch : head);
}
