import { join, normalize, relative } from 'pathe';
import { changesOf } from '#core/code/changes/changes.ts';
import { whereIsCode } from '#core/code/changes/whereabouts.ts';
import { sumOfWork } from '#core/code/changes/work-changes.ts';
import { baseBranchOf } from '#core/code/trees/base-branch.ts';
import type { Tree } from '#core/code/trees/tree.ts';
import { watchedTree } from '#core/code/trees/watched-rows.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { kindOf, realPath } from '#core/kernel/disk/checkout.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { refsOf } from '#core/kernel/git/refs.ts';
import { worktreesOf } from '#core/kernel/git/worktrees.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

/** A tree in which an undo acts. */
export interface Site extends Tree {
  /** The tops of the trees in which the changes were made. */
  origins: string[];
}

/** The trees that a work changed, but for what has landed from a worktree: that is on the base branch now. */
export async function sitesOf(workshop: Workshop, books: Books, work: NodeRow): Promise<Site[]> {
  const changed = new Map(
    books.read(({ db }) => changesOf(db, work.id)).map(({ tree, folder }) => [tree, folder]),
  );
  const sites = new Map<string, Site>();
  let isLanded: boolean | undefined;
  for (const [origin, folder] of changed) {
    const repository = books.read(({ db }) => watchedTree(db, origin))?.repository;
    const isWorktree = repository && repository !== origin && kindOf(repository);
    const hasMoved = isWorktree && (isLanded ??= await hasLanded(workshop, books, work.id));
    const top = hasMoved ? await checkoutOfBase(repository, work.id) : origin;
    sites.set(top, {
      top,
      folder: join(top, relative(origin, folder)),
      project: work.project ?? undefined,
      origins: [...(sites.get(top)?.origins ?? []), origin],
    });
  }
  return [...sites.values()];
}

async function hasLanded(workshop: Workshop, books: Books, work: string): Promise<boolean> {
  const { trees } = await sumOfWork(workshop, books, work);
  return (await workshop.withStore((store) => whereIsCode(store, trees))) === 'landed';
}

async function checkoutOfBase(repository: string, work: string): Promise<string> {
  const [refs, worktrees] = await Promise.all([refsOf(repository), worktreesOf(repository)]);
  const branch = await baseBranchOf(repository, refs);
  const checkout = worktrees.find((each) => each.branch === branch && kindOf(each.folder));
  if (checkout) return normalize(realPath(checkout.folder));
  throw new TelarError('conflict', say('code.baseNotCheckedOut', { work, branch: branch ?? 'HEAD' }));
}
