import { forEachUnhurried } from '#core/kernel/dispatch/unhurried.ts';
import { entryOf, type Entry } from './entries.ts';
import { asFields, fieldsOf, patiently, runGit, type GitPlace } from './runner.ts';

/** Makes the index hold these files as they are on disk. */
export async function stageFiles(place: GitPlace, paths: string[]): Promise<void> {
  const options = { ...patiently, input: asFields(paths) };
  await runGit(place, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], options);
}

/** Makes the index hold these entries, and lack those that are null. */
export async function stageEntries(
  place: GitPlace,
  entries: Iterable<readonly [path: string, Entry | null]>,
): Promise<void> {
  const [removed, added]: [string[], string[]] = [[], []];
  await forEachUnhurried(entries, ([path, entry]) =>
    (entry === null ? removed : added).push(`${entry ?? `0 ${'0'.repeat(40)}`}\t${path}`),
  );
  await runGit(place, ['update-index', '-z', '--index-info'], {
    ...patiently,
    input: asFields([...removed, ...added]),
  });
}

export async function stagedEntries(place: GitPlace): Promise<Map<string, Entry | null>> {
  const entries = new Map<string, Entry | null>();
  await forEachUnhurried(fieldsOf(await runGit(place, ['ls-files', '--stage', '-z'], patiently)), (line) => {
    const [mode, blob] = line.split(' ', 2);
    entries.set(line.slice(line.indexOf('\t') + 1), entryOf(mode, blob));
  });
  return entries;
}

/** The id of the tree that `base` becomes with these entries. `place` names an index that is free to be overwritten. */
export async function treeWith(
  place: GitPlace,
  base: string | undefined,
  entries: Iterable<readonly [path: string, Entry | null]>,
): Promise<string> {
  if (base !== undefined) await runGit(place, ['read-tree', base], patiently);
  await stageEntries(place, entries);
  return (await runGit(place, ['write-tree'], patiently)).stdout.trim();
}

/** Makes git take these tracked files for unchanged, whatever is on disk, or look at them again. */
export async function skipInWorktree(tree: string, paths: string[], isSkipped: boolean): Promise<void> {
  await runGit(
    tree,
    ['update-index', isSkipped ? '--skip-worktree' : '--no-skip-worktree', '-z', '--stdin'],
    { input: asFields(paths) },
  );
}
