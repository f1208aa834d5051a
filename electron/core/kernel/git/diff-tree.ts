import { readRaw, type FileDifference } from './entries.ts';
import { asLines, fieldsOf, patiently, runGit, type GitPlace } from './runner.ts';

const recursive = ['-r', '--no-ext-diff', '--no-textconv'];

export async function differencesBetween(
  place: GitPlace,
  from: string,
  to: string,
): Promise<FileDifference[]> {
  const result = await runGit(
    place,
    ['diff-tree', ...recursive, '-z', '--no-renames', from, to, '--'],
    patiently,
  );
  return readRaw(fieldsOf(result)).flat();
}

/** More would make a command line too long for Windows. */
const mostNamed = 50;

/**
 * What differs in each pair of commits: in all files, or at least in those of `paths`. With no `from`, a commit is
 * compared with its parent, or with nothing.
 */
export async function differencesOf(
  place: GitPlace,
  pairs: { from: string | undefined; to: string }[],
  paths: string[] = [],
): Promise<FileDifference[][]> {
  if (pairs.length === 0) return [];
  const input = asLines(pairs.map(({ from, to }) => (from ? `${to} ${from}` : to)));
  const options = [
    '--stdin',
    '--always',
    '--root',
    '-z',
    '--no-renames',
    '--',
    ...(paths.length > mostNamed ? [] : paths),
  ];
  const result = await runGit(place, ['diff-tree', ...recursive, ...options], { ...patiently, input });
  return readRaw(fieldsOf(result)).slice(1);
}

export interface LineCounts {
  path: string;
  renamedFrom?: string;
  /** Both are 0 for a binary file. */
  added: number;
  removed: number;
  isBinary: boolean;
}

export async function lineCountsBetween(place: GitPlace, from: string, to: string): Promise<LineCounts[]> {
  const fields = fieldsOf(
    await runGit(place, ['diff-tree', ...recursive, '-z', '-M', '--numstat', from, to, '--'], patiently),
  );
  const files: LineCounts[] = [];
  for (let at = 0; at < fields.length; at++) {
    const [, added, removed, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(fields[at] ?? '') ?? [];
    const names = path ? { path } : { renamedFrom: fields[++at], path: fields[++at] ?? '' };
    files.push({
      ...names,
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      isBinary: added === '-',
    });
  }
  return files;
}

export async function patchBetween(
  place: GitPlace,
  from: string,
  to: string,
  paths: string[] = [],
): Promise<string> {
  return (
    await runGit(place, ['diff-tree', ...recursive, '-M', '--patch', from, to, '--', ...paths], patiently)
  ).stdout;
}
