import type { Stage } from '#core/kernel/dispatch/call.ts';
import { git } from '#core/kernel/git/git.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { latestLease, type LeaseRow } from '#core/queue/claims/leases.ts';
import { iso, minute } from '#shared/time.ts';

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
    const commit = await finalCommit(lease, cwd);
    if (commit === undefined) continue;
    const isMissing =
      cwd !== undefined && (await git(cwd, 'merge-base', '--is-ancestor', commit, 'HEAD')) === undefined;
    const where = `Commit ${commit.slice(0, 10)}${lease.branch ? ` on branch ${lease.branch}` : ''}`;
    sentences.set(lease.work, isMissing ? `${where} is not in your working tree yet.` : `${where}.`);
  }
  return sentences;
}

async function finalCommit(lease: LeaseRow, callerFolder: string | undefined): Promise<string | undefined> {
  const { last_commit: atClose, ended_at, branch, tree } = lease;
  if (atClose === null || ended_at === null) return undefined;
  const revision = branch === null ? 'HEAD' : `refs/heads/${branch}`;
  const until = `--before=${iso(ended_at + afterClose)}`;
  // The holder's worktree may be gone by now. Its branch is also known in the caller's.
  for (const folder of [tree, branch && callerFolder]) {
    const later = folder && (await git(folder, 'rev-list', '-1', until, `${atClose}..${revision}`));
    if (later) return later;
  }
  return atClose;
}
