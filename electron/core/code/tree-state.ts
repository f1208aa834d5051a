import { hash } from 'node:crypto';
import { lstat, readFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import { join } from 'pathe';
import { absentOn } from '#core/kernel/git/errors.ts';
import { statusOf } from '#core/kernel/git/status.ts';

/** What a working tree holds at one moment: its commit, and whatever differs from that. */
export interface TreeState {
  /** Absent before the first commit. */
  commit?: string;
  /** A fingerprint of each uncommitted file, by its whole path. */
  uncommitted: [path: string, fingerprint: string][];
}

/** A larger file is known by its size and date. */
const largestHashed = 1024 * 1024;
const filesAtOnce = 16;

/** `tree` is the top of a checkout. Undefined when git does not know it as one. */
export async function stateOfTree(tree: string): Promise<TreeState | undefined> {
  const status = await statusOf(tree, { submodules: true }).catch(absentOn('no_repository', 'not_installed'));
  if (status === undefined) return undefined;
  const files = [...new Set(status.files.map(({ path }) => path))].sort().map((path) => join(tree, path));
  return {
    commit: status.commit,
    uncommitted: await pLimit(filesAtOnce).map(files, async (file): Promise<[string, string]> => [
      file,
      await fingerprintOf(file),
    ]),
  };
}

async function fingerprintOf(file: string): Promise<string> {
  try {
    const stats = await lstat(file);
    return stats.isFile() && stats.size <= largestHashed
      ? hash('sha256', await readFile(file))
      : `${stats.size} ${stats.mtimeMs}`;
  } catch {
    return 'absent';
  }
}
