import { iso } from '#shared/time.ts';
import { runGit } from './runner.ts';

/** The newest commit that `to` has and `from` lacks, among those made before `until`. */
export async function lastCommitBetween(
  folder: string,
  { from, to, until }: { from: string; to: string; until: number },
): Promise<string | undefined> {
  const range = ['--end-of-options', `${from}..${to}`, '--'];
  const { stdout } = await runGit(folder, ['rev-list', '-1', `--before=${iso(until)}`, ...range]);
  return stdout.trim() || undefined;
}
