import { baseBranchOf } from '#core/code/trees/base-branch.ts';
import { commandInProgress } from '#core/kernel/git/in-progress.ts';
import { branchRef, type Ref, remotesOf } from '#core/kernel/git/refs.ts';
import type { Worktree } from '#core/kernel/git/worktrees.ts';
import { say } from '#shared/messages/say.ts';
import { cannotLand } from './refusal.ts';

/** The branch that takes a work. */
export interface Target {
  branch: string;
  commit: string;
  isBase: boolean;
  /** Set for a pull request, and then `commit` is the remote's: the owner's unpushed commits must not ride along. */
  remote?: string;
}

export async function targetOf(
  repository: string,
  { refs, worktrees }: { refs: Ref[]; worktrees: Worktree[] },
  { kind, into }: { kind: string; into?: string },
): Promise<Target> {
  const [main] = worktrees;
  if (!refs.some(({ name }) => name.startsWith(branchRef(''))))
    throw cannotLand(say('landing.noCommit', { folder: repository }));
  // A rebase or a bisect detaches the head, and comes back to its branch at the end.
  if (kind !== 'join' && main?.commit && !main.branch) await expectAtRest(main.folder);
  if (into === undefined && main?.commit && !main.branch)
    throw cannotLand(
      say('landing.detached', { folder: repository }),
      'Check out a branch there, or name one with --into BRANCH.',
    );

  const base = await baseBranchOf(repository, refs);
  const branch = into ?? base ?? '';
  const commitOf = (ref: string): string | undefined => refs.find(({ name }) => name === ref)?.commit;
  const remote = kind === 'publish' ? await remoteOf(repository) : undefined;
  const commit = (remote && commitOf(`refs/remotes/${remote}/${branch}`)) || commitOf(branchRef(branch));
  if (commit === undefined) throw cannotLand(say('landing.noSuchBranch', { branch, folder: repository }));
  return { branch, commit, isBase: branch === base, remote };
}

export async function expectAtRest(folder: string): Promise<void> {
  const command = await commandInProgress(folder);
  if (command !== undefined) throw cannotLand(say('landing.inProgress', { command, folder }));
}

async function remoteOf(repository: string): Promise<string> {
  const remotes = await remotesOf(repository);
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  if (remote === undefined) throw cannotLand(say('landing.noRemote', { folder: repository }));
  return remote;
}
