import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runGit } from './runner.ts';

const marks = {
  MERGE_HEAD: 'git merge',
  CHERRY_PICK_HEAD: 'git cherry-pick',
  REVERT_HEAD: 'git revert',
  BISECT_LOG: 'git bisect',
  'rebase-merge': 'git rebase',
  'rebase-apply': 'git rebase',
};

/** The command that was begun in a working tree, and has yet to be continued or aborted. */
export async function commandInProgress(tree: string): Promise<string | undefined> {
  const gitDir = (await runGit(tree, ['rev-parse', '--absolute-git-dir'])).stdout.trim();
  return Object.entries(marks).find(([file]) => existsSync(join(gitDir, file)))?.[1];
}
