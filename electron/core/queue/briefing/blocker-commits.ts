import type { Stage } from '#core/kernel/dispatch/call.ts';
import { absentOn, GitError } from '#core/kernel/git/errors.ts';
import { isAncestor } from '#core/kernel/git/merge-base.ts';
import { lastCommitBetween } from '#core/kernel/git/rev-list.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { latestLease, type LeaseRow } from '#core/queue/claims/leases.ts';
import { minute } from '#shared/time.ts';

/** For each closed blocker that left a commit, the sentence that says where that commit is. */
export type BlockerCommits = ReadonlyMap<string, string>;

/** An agent often closes first and commits next. */
export const afterClose = 10 * minute;
const blockersChecked = 20;

export async function findBlockerCommits(stage: Stage, work: string): Promise<BlockerCommits> {
  const { cwd } = stage.place;
  const leases = stage.read(({ db }) =>
    db
      .all(targetsOf(work, 'blocked_by').where('nodes.status', '=', 'closed').limit(blockersChecked))
      .flatMap(({ id }) => latestLease(db, id) ?? []),
  );
  const sentences = new Map<string, string>();
  for (const lease of leases) {
    const sentence = await whereabouts(lease, cwd);
    if (sentence !== undefined) sentences.set(lease.work, sentence);
  }
  return sentences;
}

async function whereabouts(lease: LeaseRow, cwd: string | undefined): Promise<string | undefined> {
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
