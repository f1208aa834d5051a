import { capture, leftOutOf, recordSnapshot, tipsOf } from '#core/code/snapshots/snapshots.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { isLaunchedOn } from '#core/hosts/launches/launches.ts';
import { enqueue, type JobKind } from '#core/kernel/background/jobs.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Books, Call } from '#core/kernel/dispatch/call.ts';
import { branchRef, deleteRef, refsOf } from '#core/kernel/git/refs.ts';
import { statusOf } from '#core/kernel/git/status.ts';
import { removeWorktree, worktreesOf } from '#core/kernel/git/worktrees.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { leaseOnWork } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError, toFailure } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import { worktreeOf, type WorktreeRow } from './worktrees.ts';

export const isInUse = (db: Reader, work: string): boolean =>
  isLaunchedOn(db, work) || leaseOnWork(db, work) !== undefined;

/** Returns the snapshot. Nothing is removed that it could not hold, but for ignored files. */
export async function discardWorktree(
  workshop: Workshop,
  books: Books,
  { work, folder, repository, branch }: WorktreeRow,
): Promise<string | undefined> {
  const project = books.read(({ db }) => requireNode(db, work).project ?? undefined);
  const forget = (call: Call): void => {
    call.db.run(query.deleteFrom('worktrees').where('work', '=', work));
    call.changed(work);
  };
  const expectIdle = (): void => {
    if (books.read(({ db }) => isInUse(db, work)))
      throw new TelarError('conflict', say('launches.worktreeInUse', { work }));
  };
  expectIdle();
  const isRegistered =
    kindOf(repository) && (await worktreesOf(repository)).some((each) => each.folder === folder);
  if (!isRegistered || kindOf(folder) === undefined) {
    // With no tree to snapshot, its branch stays.
    if (isRegistered) await removeWorktree(repository, folder);
    await books.write(forget);
    return undefined;
  }
  return workshop.at(books, { top: folder, folder, project }, async (tree) => {
    const [refs, status] = await Promise.all([refsOf(repository), statusOf(folder, { submodules: true })]);
    const commit = status.branch === branch ? status.commit : undefined;
    const survivors = refs.flatMap((ref) => (ref.name === branchRef(branch) ? [] : ref.commit));
    const captured = await capture(tree, commit ? [{ kind: 'branch', name: branch, commit, survivors }] : []);
    const unstored = leftOutOf(captured).flatMap(({ path }) =>
      status.files.some((file) => file.path === path) ? path : [],
    );
    if (unstored.length > 0)
      throw new TelarError('conflict', say('launches.worktreeUnstored', { folder, files: someOf(unstored) }));
    const snapshot = await books.write((call) => recordSnapshot(call, captured, { reason: 'discard', work }));
    expectIdle();
    await removeWorktree(repository, folder);
    if (commit && tipsOf(captured).every(({ wasDoomed, pack }) => !wasDoomed || pack))
      await deleteRef(repository, branchRef(branch), commit);
    await books.write(forget);
    return snapshot;
  });
}

export interface Tidying {
  job: JobKind<string>;
  /** For a work that has landed, or whose worktree served only to be read. One with anything uncommitted stays. */
  begin(call: Call, work: string): void;
}

export function tidying(workshop: Workshop): Tidying {
  const run: JobKind<string>['run'] = async (work, books) => {
    const worktree = books.read(({ db }) => (isInUse(db, work) ? undefined : worktreeOf(db, work)));
    if (
      worktree === undefined ||
      (kindOf(worktree.folder) && (await statusOf(worktree.folder)).files.length > 0)
    )
      return;
    // One that was taken up again meanwhile stays.
    await discardWorktree(workshop, books, worktree).catch((thrown: unknown) => {
      if (toFailure(thrown).code !== 'conflict') throw thrown;
    });
  };
  const job = { name: 'remove a worktree', atOnce: 1, run, recover: run };
  return {
    job,
    begin(call, work) {
      if (worktreeOf(call.db, work)) enqueue(call, job, work);
    },
  };
}
