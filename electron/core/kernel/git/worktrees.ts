import { minute } from '#shared/time.ts';
import { branchOf } from './refs.ts';
import { patiently, runGit } from './runner.ts';

export interface Worktree {
  folder: string;
  commit?: string;
  /** Absent when its HEAD is detached. */
  branch?: string;
}

/** The main one comes first. */
export async function worktreesOf(folder: string): Promise<Worktree[]> {
  const { stdout } = await runGit(folder, ['worktree', 'list', '--porcelain', '-z']);
  return stdout.split('\0\0').flatMap((record) => {
    const fields = record.split('\0');
    const field = (name: string): string | undefined =>
      fields.find((each) => each.startsWith(`${name} `))?.slice(name.length + 1);
    const top = field('worktree');
    const commit = field('HEAD')?.replace(/^0+$/, '') || undefined;
    return top === undefined ? [] : { folder: top, commit, branch: branchOf(field('branch') ?? '') };
  });
}

/** Adds one that has its index and no files, at a branch or detached at a commit. */
export async function addBareWorktree(repository: string, folder: string, at: string): Promise<void> {
  await runGit(repository, ['worktree', 'add', '--force', '--no-checkout', '--', folder, at], patiently);
  await runGit(folder, ['read-tree', 'HEAD'], patiently);
}

/** With all its files, whatever they hold. */
export async function removeWorktree(repository: string, folder: string): Promise<void> {
  await runGit(repository, ['worktree', 'remove', '--force', '--force', '--', folder], patiently);
}

/** On `branch`, which is made at `start` if that is given. */
export async function addWorktree(
  repository: string,
  folder: string,
  branch: string,
  start?: string,
): Promise<void> {
  const place =
    start === undefined ? ['--', folder, branch] : ['--no-track', '-b', branch, '--', folder, start];
  await runGit(repository, ['worktree', 'add', '--quiet', ...place], { timeout: 30 * minute });
}
