import { patiently, runGit } from './runner.ts';

/** Moves a checkout's branch and index to a commit, and leaves its files as they are. */
export async function resetKeepingFiles(tree: string, commit: string): Promise<void> {
  await runGit(tree, ['reset', '--quiet', '--mixed', commit, '--'], patiently);
}
