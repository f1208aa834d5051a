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

/** Where an undo acts, by the top of each tree that the work changed. What has landed from a worktree is on the base branch now. */
export async function sitesOf(workshop: Workshop, books: Books, work: NodeRow): Promise<Map<string, Tree>> {
  const project = work.project ?? undefined;
  const changes = books.read(({ db }) => changesOf(db, work.id));
  const sites = new Map(changes.map(({ tree: top, folder }) => [top, { top, folder, project }]));
  const worktrees = [...sites.values()].flatMap((tree) => {
    const repository = books.read(({ db }) => watchedTree(db, tree.top))?.repository;
    return repository && repository !== tree.top && kindOf(repository) ? { ...tree, repository } : [];
  });
  if (worktrees.length === 0 || !(await hasLanded(workshop, books, work.id))) return sites;
  for (const { top, folder, repository } of worktrees) {
    const base = await checkoutOfBase(repository, work.id);
    sites.set(top, { top: base, folder: join(base, relative(top, folder)), project });
  }
  return sites;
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
