import { forEachUnhurried } from '#core/kernel/dispatch/unhurried.ts';
import { fieldsOf, patiently, runGit, type GitPlace } from './runner.ts';

/** The tracked files, and the untracked ones that neither git nor `excluding` ignores. A nested repository is one entry. */
export async function filesOf(place: GitPlace, excluding: readonly string[] = []): Promise<string[]> {
  const options = [
    '--cached',
    '--others',
    '--exclude-standard',
    ...excluding.map((each) => `--exclude=${each}`),
  ];
  const listed = fieldsOf(await runGit(place, ['ls-files', '-z', ...options], patiently));
  const paths = new Set<string>();
  await forEachUnhurried(listed, (path) => paths.add(path.replace(/\/$/, '')));
  return [...paths];
}

/** The untracked files that the patterns of `file`, written as in .gitignore, match. */
export async function untrackedMatching(tree: string, file: string): Promise<string[]> {
  return fieldsOf(
    await runGit(tree, ['ls-files', '-z', '--others', '--ignored', `--exclude-from=${file}`], patiently),
  );
}
