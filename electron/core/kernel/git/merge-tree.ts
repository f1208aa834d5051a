import { fieldsOf, patiently, runGit } from './runner.ts';

/** Merges two commits, and touches no index and no file. */
export async function mergeCommits(
  folder: string,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] }> {
  const options = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const [tree = '', ...conflicts] = fieldsOf(
    await runGit(folder, ['merge-tree', ...options, ours, theirs], { ...patiently, exitCodes: [0, 1] }),
  );
  return { tree, conflicts };
}

/** A commit that only stands for a tree in a trial merge. No ref holds it, so git removes it in time. */
export async function trialCommit(folder: string, tree: string, parent: string): Promise<string> {
  const nobody = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Telar'],
    [`GIT_${role}_EMAIL`, ''],
  ]);
  const place = { folder, env: Object.fromEntries(nobody) as Record<string, string> };
  return (
    await runGit(place, ['commit-tree', '--no-gpg-sign', '-p', parent, '-m', 'Trial', tree])
  ).stdout.trim();
}
