import { join, relative } from 'node:path';
import { lastKeyOf } from '#core/code/changes/changes.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { runGitAsOwner, type OwnersTools } from '#core/kernel/git/as-owner.ts';
import { differencesBetween } from '#core/kernel/git/diff-tree.ts';
import { headOf } from '#core/kernel/git/head.ts';
import { isAncestor } from '#core/kernel/git/merge-base.ts';
import { branchRef, commitNamed, moveRef } from '#core/kernel/git/refs.ts';
import { stageEntries } from '#core/kernel/git/update-index.ts';
import { worktreesOf } from '#core/kernel/git/worktrees.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { say } from '#shared/messages/say.ts';
import { advanceCheckout, planRestaging, type Restaging } from './advance.ts';
import type { Plan } from './plan.ts';
import { expectFinished } from './preconditions.ts';
import { cannotLand } from './refusal.ts';

export interface Move {
  /** Absent for a worktree whose head is detached. */
  branch?: string;
  from: string;
  to: string;
}

/** All that another core needs in order to tell whether a move happened, and to tidy up after it. */
export interface Binding extends Move {
  folder?: string;
  restaging?: Restaging;
}

export interface Mover {
  workshop: Workshop;
  books: Books;
  tools: OwnersTools;
}

export async function checkoutOf(repository: string, branch: string): Promise<string | undefined> {
  return (await worktreesOf(repository)).find((each) => each.branch === branch && kindOf(each.folder))
    ?.folder;
}

/** `bind` is awaited at the last moment at which nothing has changed yet. Returns the checkout that moved with it. */
export async function moveBranch(
  { workshop, books, tools }: Mover,
  plan: Plan,
  move: Move,
  bind?: (binding: Binding) => Promise<void>,
): Promise<string | undefined> {
  const { repository, work } = plan;
  const { branch, from, to } = move;
  const folder = branch === undefined ? plan.line?.folder : await checkoutOf(repository, branch);
  async function expectAsPlanned(present: string | undefined): Promise<void> {
    if (present !== from)
      throw cannotLand(say('landing.moved', { branch: branch ?? 'HEAD' }), `telar work land ${work}`);
    books.read(({ db }) => expectFinished(db, work));
    if (books.read(({ db }) => lastKeyOf(db, work)) !== plan.upTo)
      throw cannotLand(say('landing.changed', { work }));
    tools.signal?.throwIfAborted();
  }

  if (folder === undefined) {
    const ref = branchRef(branch ?? '');
    await expectAsPlanned(await commitNamed(repository, ref));
    await bind?.(move);
    await moveRef(repository, ref, move, `telar: ${work}`);
    return undefined;
  }
  const project = books.read(({ db }) => requireNode(db, work).project ?? undefined);
  const inProject = join(folder, relative(plan.place.top, plan.place.folder));
  await workshop.at(books, { top: folder, folder: inProject, project }, async (tree) => {
    const head = await headOf(folder);
    await expectAsPlanned(head?.branch === branch ? head?.commit : undefined);
    const restaging = await planRestaging(
      { repository, store: tree.store },
      folder,
      await differencesBetween(repository, from, to),
      plan.onDisk.get(folder) ?? [],
    );
    await bind?.({ ...move, folder, restaging });
    await advanceCheckout(tree, to, restaging, tools);
  });
  return folder;
}

/** Its outcome changes nothing, as in git itself. */
export async function runPostMergeHook(folder: string, tools: OwnersTools): Promise<void> {
  await runGitAsOwner(folder, ['hook', 'run', '--ignore-missing', 'post-merge', '--', '0'], tools).catch(
    () => {},
  );
}

/** After a core was killed: says whether the branch moved, and leaves the index as it should then be. */
export async function settleMove(
  repository: string,
  { branch, from, to, folder, restaging }: Binding,
): Promise<boolean> {
  const present = await commitNamed(repository, branchRef(branch ?? ''));
  const hasMoved = present !== undefined && (await isAncestor(repository, to, present));
  const isUntouched =
    folder !== undefined && kindOf(folder) && (await headOf(folder))?.commit === (hasMoved ? to : from);
  if (isUntouched && restaging?.during.length)
    await stageEntries(folder, hasMoved ? restaging.after : restaging.before);
  return hasMoved;
}
