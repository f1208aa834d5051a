import { asFields, fieldsOf, patiently, runGit, type GitPlace } from './runner.ts';

/** A tracked file is never ignored. */
export async function ignoredAmong(place: Exclude<GitPlace, string>, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // This command refuses literal pathspecs. The prefix keeps a leading colon from being read as magic.
  const plain = { ...place, env: { ...place.env, GIT_LITERAL_PATHSPECS: '0' } };
  const input = asFields(paths.map((path) => `./${path}`));
  const result = await runGit(plain, ['check-ignore', '-z', '--stdin'], {
    ...patiently,
    input,
    exitCodes: [0, 1],
  });
  return fieldsOf(result).map((path) => path.slice('./'.length));
}
