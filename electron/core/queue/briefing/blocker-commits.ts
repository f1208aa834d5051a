import { absentOn, GitError } from '#core/kernel/git/errors.ts';
import { isAncestor } from '#core/kernel/git/merge-base.ts';
import { lastCommitBetween } from '#core/kernel/git/rev-list.ts';
import { type LeaseRow } from '#core/queue/claims/leases.ts';
import { minute } from '#shared/time.ts';

/** An agent often closes first and commits next. */
export const afterClose = 10 * minute;

/** The sentence that says where the commit is at which a claim ended. */
export async function whereIsCommit(lease: LeaseRow, cwd: string | undefined): Promise<string | undefined> {
  const { last_commit: atClose, ended_at: closedAt, branch } = lease;
  if (atClose === null || closedAt === null) return undefined;
  const name = (commit: string): string =>
    `Commit ${commit.slice(0, 10)}${branch ? ` on branch ${branch}` : ''}`;
  try {
    const commit = (await commitAfterClose(lease, atClose, closedAt, cwd)) ?? atClose;
    const isThere =
      cwd === undefined || (await isAncestor(cwd, commit, 'HEAD').catch(absentOn('no_repository')));
    return isThere ? `${name(commit)}.` : `${name(commit)} is not in your working tree yet.`;
  } catch (thrown) {
    if (!(thrown instanceof GitError)) throw thrown;
    return `${name(atClose)}. Whether you have it is not known. ${thrown.message}`;
  }
}

async function commitAfterClose(
  { branch, tree }: LeaseRow,
  atClose: string,
  closedAt: number,
  callerFolder: string | undefined,
): Promise<string | undefined> {
  const range = { from: atClose, to: branch ? `refs/heads/${branch}` : 'HEAD', until: closedAt + afterClose };
  // The holder's worktree may be gone by now. Its branch is also known in the caller's.
  for (const folder of [tree, branch && callerFolder]) {
    const later =
      folder && (await lastCommitBetween(folder, range).catch(absentOn('no_repository', 'unknown_revision')));
    if (later) return later;
  }
  return undefined;
}
