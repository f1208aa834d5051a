import { constants } from 'node:fs';
import { cp, realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import { ignoredAmong } from '#core/kernel/git/check-ignore.ts';
import { untrackedMatching } from '#core/kernel/git/ls-files.ts';
import { statusOf } from '#core/kernel/git/status.ts';
import { namesIn } from '#shared/commands/options.ts';

// A new worktree has none of the ignored files that a project needs in order to run.

const includeFile = '.worktreeinclude';
const dependencyFolders = namesIn('node_modules bower_components .venv venv vendor deps Pods .dart_tool');

/** The ignored files that a tree's `.worktreeinclude` names. */
export async function includedIn(top: string): Promise<string[]> {
  if (kindOf(join(top, includeFile)) !== 'file') return [];
  return ignoredAmong({ folder: top, env: {} }, await untrackedMatching(top, includeFile));
}

/** The ignored folders that hold what a package manager installed. */
export async function dependenciesIn(top: string): Promise<string[]> {
  return (await statusOf(top, { ignored: true })).ignored.filter((path) =>
    dependencyFolders.includes(basename(path)),
  );
}

/** Copies and never links, so that nothing done in the new tree, its removal included, can reach the old. */
export async function furnish(from: string, to: string, paths: string[]): Promise<void> {
  const options = { recursive: true, force: false, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
  for (const path of paths) await cp(await realpath(join(from, path)), join(to, path), options);
}
