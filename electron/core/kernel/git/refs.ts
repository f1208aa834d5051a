import { linesOf, patiently, runGit } from './runner.ts';

export interface Ref {
  /** In full, as `refs/heads/main`. */
  name: string;
  commit: string;
  /** For a symbolic one, the ref that it stands for. */
  target?: string;
}

export const stashRef = 'refs/stash';
export const branchRef = (branch: string): string => `refs/heads/${branch}`;
export const branchOf = (ref: string): string | undefined => /^refs\/heads\/(.+)/.exec(ref)?.[1];

/** Branches, remote branches, tags and the stash, the most recent first. */
export async function refsOf(folder: string): Promise<Ref[]> {
  const options = ['--format=%(refname) %(objectname) %(symref)', '--sort=-creatordate'];
  const kinds = ['refs/heads', 'refs/remotes', 'refs/tags', stashRef];
  return linesOf(await runGit(folder, ['for-each-ref', ...options, ...kinds], patiently)).map((line) => {
    const [name = '', commit = '', target] = line.split(' ');
    return { name, commit, target: target || undefined };
  });
}

export async function commitNamed(folder: string, revision: string): Promise<string | undefined> {
  const named = ['--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  return (
    (await runGit(folder, ['rev-parse', ...named], { exitCodes: [0, 1, 128] })).stdout.trim() || undefined
  );
}

/** It fails if the ref exists. */
export async function createRef(folder: string, name: string, commit: string): Promise<void> {
  await runGit(folder, ['update-ref', name, commit, '']);
}

export async function pushStash(folder: string, commit: string, message: string): Promise<void> {
  await runGit(folder, ['update-ref', '--create-reflog', '-m', message, stashRef, commit]);
}

export async function remotesOf(folder: string): Promise<string[]> {
  return linesOf(await runGit(folder, ['remote']));
}

/** It fails if the ref is no longer at `from`. */
export async function moveRef(
  folder: string,
  name: string,
  { from, to }: { from: string; to: string },
  why: string,
): Promise<void> {
  await runGit(folder, ['update-ref', '-m', why, name, to, from]);
}

/** It fails if the ref is no longer at `commit`. */
export async function deleteRef(folder: string, name: string, commit: string): Promise<void> {
  await runGit(folder, ['update-ref', '-d', name, commit]);
}
