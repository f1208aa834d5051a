import { entryOf, type Entry } from './entries.ts';
import { fieldsOf, patiently, runGit, type GitPlace } from './runner.ts';

export interface UncommittedFile {
  /** From the top of the working tree. */
  path: string;
  isTracked: boolean;
  /** The file on disk differs from the index. */
  isUnstaged: boolean;
  committed: Entry | null;
  staged: Entry | null;
}

export interface Status {
  /** Absent before the first commit. */
  commit?: string;
  /** Absent when HEAD is detached. */
  branch?: string;
  files: UncommittedFile[];
  /** Listed only when asked for. A folder that is ignored whole is one entry. */
  ignored: string[];
}

interface Wanted {
  pathspecs?: string[];
  ignored?: boolean;
  /** Whether to look inside them, which starts a process for each. */
  submodules?: boolean;
}

/** How many words come before the path, by a line's first. */
const wordsBeforePath: Record<string, number> = { '1': 8, u: 10, '?': 1, '!': 1 };

export async function statusOf(place: GitPlace, wanted: Wanted = {}): Promise<Status> {
  const options = [
    '--untracked-files=all',
    `--ignored=${wanted.ignored ? 'matching' : 'no'}`,
    `--ignore-submodules=${wanted.submodules ? 'none' : 'all'}`,
  ];
  const format = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
  const result = await runGit(
    place,
    ['status', ...format, ...options, '--', ...(wanted.pathspecs ?? [])],
    patiently,
  );
  const status: Status = { files: [], ignored: [] };
  for (const line of fieldsOf(result)) {
    const words = line.split(' ');
    const [kind = '', states = '', value = '', committedMode, stagedMode, , committedBlob, stagedBlob] =
      words;
    if (kind === '#') {
      if (states === 'branch.oid' && value !== '(initial)') status.commit = value;
      if (states === 'branch.head' && value !== '(detached)') status.branch = value;
      continue;
    }
    const path = words.slice(wordsBeforePath[kind]).join(' ').replace(/\/$/, '');
    const isOrdinary = kind === '1';
    if (kind === '!') status.ignored.push(path);
    else
      status.files.push({
        path,
        isTracked: kind !== '?',
        isUnstaged: !isOrdinary || !states.endsWith('.'),
        committed: isOrdinary ? entryOf(committedMode, committedBlob) : null,
        staged: isOrdinary ? entryOf(stagedMode, stagedBlob) : null,
      });
  }
  return status;
}
