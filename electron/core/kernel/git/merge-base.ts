import { absentOn } from './errors.ts';
import { runGit } from './runner.ts';

/** A commit that the repository has never heard of is no ancestor of anything in it. */
export async function isAncestor(folder: string, commit: string, of: string): Promise<boolean> {
  const result = await runGit(folder, ['merge-base', '--is-ancestor', '--', commit, of], {
    exitCodes: [0, 1],
  }).catch(absentOn('unknown_revision'));
  return result?.exitCode === 0;
}
