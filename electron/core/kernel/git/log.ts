import { iso, second } from '#shared/time.ts';
import { readRaw, type FileDifference } from './entries.ts';
import { asLines, fieldsOf, linesOf, patiently, runGit } from './runner.ts';

const plain = ['--no-show-signature', '--no-color'];
const mostCommits = 1000;

export interface LoggedCommit {
  commit: string;
  subject: string;
}

function loggedIn(lines: string[]): LoggedCommit[] {
  return lines.map((line) => {
    const blank = line.indexOf(' ');
    return { commit: line.slice(0, blank), subject: line.slice(blank + 1) };
  });
}

export interface ReflogEntry extends LoggedCommit {
  /** To the second. */
  at: number;
}

/** Where a ref has been, newest first, each with why it went there. */
export async function reflogOf(folder: string, ref: string, most = mostCommits): Promise<ReflogEntry[]> {
  const options = ['--walk-reflogs', '--date=unix', '--format=%H %gd %gs', `--max-count=${most}`];
  return linesOf(await runGit(folder, ['log', ...plain, ...options, ref, '--'], patiently)).map((line) => {
    const [, commit = '', seconds, subject = ''] = /^(\w+) \S+@\{(\d+)\} ?(.*)/s.exec(line) ?? [];
    return { commit, subject, at: Number(seconds) * second };
  });
}

/** The commits that `tip` has and none of `others`, newest first, and the newest that they share. */
export async function commitsOnlyIn(
  folder: string,
  tip: string,
  others: string[],
): Promise<{ commits: LoggedCommit[]; fork: string | undefined }> {
  const input = asLines([tip, ...others.map((each) => `^${each}`)]);
  const options = ['--boundary', '--format=%m%H %s', '--stdin'];
  const lines = linesOf(await runGit(folder, ['log', ...plain, ...options], { ...patiently, input }));
  const marked = (isShared: boolean): LoggedCommit[] =>
    loggedIn(lines.flatMap((line) => (line.startsWith('-') === isShared ? line.slice(1) : [])));
  return { commits: marked(false), fork: marked(true)[0]?.commit };
}

/** What the commits of `revisions` did to `paths`, oldest first. A revision that is gone is passed over. */
export async function historyOf(
  folder: string,
  revisions: string[],
  paths: string[],
): Promise<FileDifference[]> {
  // Git reads a path to the end of its line.
  const named = paths.filter((path) => !path.includes('\n'));
  if (named.length === 0 || revisions.every((each) => each.startsWith('^'))) return [];
  const format = [
    '--format=%H',
    '--raw',
    '-z',
    '--no-abbrev',
    '--no-renames',
    '--no-relative',
    '-m',
    '--root',
  ];
  const walk = ['--full-history', '--reverse', `--max-count=${mostCommits}`, '--ignore-missing', '--stdin'];
  const input = asLines([...revisions, '--', ...named]);
  return readRaw(
    fieldsOf(await runGit(folder, ['log', ...plain, ...format, ...walk], { ...patiently, input })),
  ).flat();
}

/** When each of these commits was made, oldest first. One that the repository lacks is left out. */
export async function datesOf(folder: string, commits: string[]): Promise<Map<string, number>> {
  if (commits.length === 0) return new Map();
  const options = ['--no-walk', '--reverse', '--format=%H %ct', '--ignore-missing', '--stdin'];
  const lines = linesOf(
    await runGit(folder, ['log', ...plain, ...options], { ...patiently, input: asLines(commits) }),
  );
  return new Map(loggedIn(lines).map(({ commit, subject }) => [commit, Number(subject) * second]));
}

/** Each file that the commits of HEAD have renamed after a moment, oldest first. */
export async function renamesSince(folder: string, since: number): Promise<{ from: string; to: string }[]> {
  const options = ['--format=', '--name-status', '-z', '-M', '--diff-filter=R', '--no-relative', '--reverse'];
  const fields = fieldsOf(
    await runGit(
      folder,
      ['log', ...plain, ...options, `--since=${iso(since)}`, '--ignore-missing', 'HEAD', '--'],
      patiently,
    ),
  );
  return fields.flatMap((from, at) => (at % 3 === 1 ? { from, to: fields[at + 1] ?? '' } : []));
}

/** The values of one trailer in a commit's message. */
export async function trailersOf(folder: string, commit: string, key: string): Promise<string[]> {
  const format = `--format=%(trailers:key=${key},valueonly)`;
  return linesOf(await runGit(folder, ['log', ...plain, '-1', format, commit, '--'])).filter(Boolean);
}
