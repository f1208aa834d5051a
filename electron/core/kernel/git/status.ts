import { second } from '#shared/time.ts';
import { runGit } from './runner.ts';

/** The paths, from the top of the working tree, that differ from HEAD or are untracked. Ignored files are not listed. */
export async function uncommittedPaths(tree: string): Promise<string[]> {
  const { stdout } = await runGit(
    tree,
    ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'],
    {
      timeout: 20 * second,
    },
  );
  return stdout.split('\0').flatMap((entry) => entry.slice('XY '.length) || []);
}
