import { linesOf, patiently, runGit } from './runner.ts';

/** What `git clean` would remove, from `folder`. The dry run comes first, and nothing in `options` can turn it off. */
export async function wouldClean(folder: string, options: string[], pathspecs: string[]): Promise<string[]> {
  const harmless = options.filter((option) => /^(-[dxXf]|--force|--exclude=.*)$/s.test(option));
  const env = { GIT_LITERAL_PATHSPECS: '0', GIT_CONFIG_PARAMETERS: "'core.quotePath=false'" };
  const result = await runGit(
    { folder, env },
    ['clean', '--dry-run', ...harmless, '--', ...pathspecs],
    patiently,
  );
  return linesOf(result).flatMap((line) => {
    const name = /^Would remove (.+)/.exec(line)?.[1];
    if (name === undefined) return [];
    return (name.startsWith('"') ? (JSON.parse(name) as string) : name).replace(/\/$/, '');
  });
}
