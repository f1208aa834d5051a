import { iso } from '#shared/time.ts';
import { linesOf, patiently, runGit } from './runner.ts';

/** The newest commit that `to` has and `from` lacks, among those made before `until`. */
export async function lastCommitBetween(
  folder: string,
  { from, to, until }: { from: string; to: string; until: number },
): Promise<string | undefined> {
  const range = ['--end-of-options', `${from}..${to}`, '--'];
  const { stdout } = await runGit(folder, ['rev-list', '-1', `--before=${iso(until)}`, ...range]);
  return stdout.trim() || undefined;
}

/** The newest commits that these revisions select, less merges. A revision that is gone is passed over. */
export async function commitsAmong(folder: string, revisions: string[], most: number): Promise<string[]> {
  if (revisions.length === 0) return [];
  const options = ['--no-merges', '--ignore-missing', `--max-count=${most}`];
  return linesOf(await runGit(folder, ['rev-list', ...options, ...revisions, '--'], patiently));
}
