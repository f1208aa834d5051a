import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { baseBranchOf } from '#core/code/trees/base-branch.ts';
import { furnish, includedIn } from '#core/code/trees/furnishing.ts';
import { findCheckout, kindOf, realPath } from '#core/kernel/disk/checkout.ts';
import type { Books, Call } from '#core/kernel/dispatch/call.ts';
import { branchRef, commitNamed, refsOf, type Ref } from '#core/kernel/git/refs.ts';
import { addWorktree, removeWorktree, worktreesOf } from '#core/kernel/git/worktrees.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

export type WorktreeRow = Row<'worktrees'>;

/** Beside the data folder, which agents may not read. Many build tools fail on a path with a blank in it. */
export function worktreesFolder(dataFolder: string): string {
  return realPath(
    /\s/.test(dataFolder) ? join(homedir(), '.telar-worktrees') : `${join(dataFolder, '.')}-worktrees`,
  );
}

export function worktreeOf(db: Reader, work: string): WorktreeRow | undefined {
  return db.get(query.selectFrom('worktrees').selectAll().where('work', '=', work));
}

export function reachStage({ db }: Call, work: string, stage: WorktreeRow['stage']): void {
  db.run(query.updateTable('worktrees').set({ stage }).where('work', '=', work));
}

/** The project's folder in a worktree of its repository. */
export function folderIn(worktree: string, projectFolder: string): string {
  return join(worktree, relative(findCheckout(projectFolder)?.tree ?? projectFolder, projectFolder));
}

export interface Ground {
  repository: string;
  refs: Ref[];
  /** The base branch. */
  base: string;
}

export async function groundOf(projectFolder: string): Promise<Ground> {
  const repository = kindOf(projectFolder) && findCheckout(projectFolder)?.mainTree;
  if (!repository) throw new TelarError('conflict', say('launches.noRepository', { folder: projectFolder }));
  const refs = await refsOf(repository);
  const base = await baseBranchOf(repository, refs);
  if (base === undefined)
    throw new TelarError('conflict', say('launches.noCommit', { folder: projectFolder }));
  return { repository, refs, base };
}

function firstFree(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}-${count}`;
  return name;
}

/** A branch that exists is somebody else's, and is never reused. */
export function freeBranch({ refs }: Ground, name: string): string {
  const isTaken = (branch: string): boolean =>
    refs.some((ref) => `${ref.name}/`.startsWith(`${branchRef(branch)}/`));
  // A branch named `telar` leaves no room for any below it.
  return firstFree(
    refs.some((ref) => ref.name === branchRef('telar')) ? `telar-${name}` : `telar/${name}`,
    isTaken,
  );
}

export function nameWorktree(root: string, ground: Ground, work: string): WorktreeRow {
  const folder = firstFree(
    join(root, basename(ground.repository).replaceAll(/[^\w.-]+/g, '-'), work),
    existsSync,
  );
  return { work, folder, repository: ground.repository, branch: freeBranch(ground, work), stage: 'named' };
}

/** Makes it, or makes it again on its branch if its folder has gone. A new branch begins at `from`. */
export async function checkOut(
  books: Books,
  { work, folder, repository, branch, stage }: WorktreeRow,
  from: string,
): Promise<void> {
  if (stage !== 'named' && existsSync(join(folder, '.git'))) return;
  // At this stage a folder is what a killed core left half made. Later, it would be somebody's files.
  if (stage === 'named') await rm(folder, { recursive: true, force: true });
  if (!existsSync(folder) && (await worktreesOf(repository)).some((each) => each.folder === folder))
    await removeWorktree(repository, folder);
  await mkdir(dirname(folder), { recursive: true });
  const isNew = (await commitNamed(repository, branchRef(branch))) === undefined;
  await addWorktree(repository, folder, branch, isNew ? branchRef(from) : undefined);
  await furnish(repository, folder, await includedIn(repository));
  await books.write((call) => reachStage(call, work, 'checked_out'));
}
