import { absentOn } from './errors.ts';
import { runGit } from './runner.ts';

export interface Head {
  commit: string;
  /** Absent when HEAD is detached. */
  branch?: string;
}

/** Undefined outside a repository, and in one that has no commit yet. */
export async function headOf(folder: string): Promise<Head | undefined> {
  const result = await runGit(folder, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD', '--']).catch(
    absentOn('no_repository', 'not_installed', 'unknown_revision'),
  );
  const [commit, reference = ''] = result?.stdout.split('\n') ?? [];
  return commit === undefined ? undefined : { commit, branch: /^refs\/heads\/(.+)/.exec(reference)?.[1] };
}
