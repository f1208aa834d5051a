import { forEachUnhurried } from '#core/kernel/dispatch/unhurried.ts';
import { entryOf, type Entry } from './entries.ts';
import { fieldsOf, patiently, runGit, type GitPlace } from './runner.ts';

/** Beyond this, a command line grows too long for Windows, and listing everything is as quick. */
const mostNamed = 50;

/** The files of a tree or a commit: all, or those among `paths`. */
export async function entriesIn(
  place: GitPlace,
  tree: string,
  paths?: string[],
): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  if (paths?.length === 0) return entries;
  const named = paths && paths.length <= mostNamed ? paths : [];
  const wanted = paths && new Set(paths);
  const result = await runGit(place, ['ls-tree', '-r', '-z', '--full-tree', tree, '--', ...named], patiently);
  await forEachUnhurried(fieldsOf(result), (line) => {
    const tab = line.indexOf('\t');
    const path = line.slice(tab + 1);
    if (wanted && !wanted.has(path)) return;
    const [mode, , blob] = line.slice(0, tab).split(' ');
    const entry = entryOf(mode, blob);
    if (entry !== null) entries.set(path, entry);
  });
  return entries;
}
