import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { second } from '#shared/time.ts';

const execute = promisify(execFile);

// A core that a git hook started would otherwise inherit GIT_DIR, and answer for that repository everywhere.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));

/** What git prints, or undefined when it says no, is not installed, or the folder is no repository. */
export async function git(folder: string, ...args: string[]): Promise<string | undefined> {
  try {
    const { stdout } = await execute('git', args, {
      cwd: folder,
      env,
      timeout: 3 * second,
      windowsHide: true,
    });
    return stdout.trim();
  } catch {
    return undefined;
  }
}

export interface Head {
  commit: string;
  /** Absent when HEAD is detached. */
  branch?: string;
}

export async function headOf(folder: string | undefined): Promise<Head | undefined> {
  const printed = folder && (await git(folder, 'rev-parse', 'HEAD', '--abbrev-ref', 'HEAD'));
  const [commit, branch] = printed?.split('\n') ?? [];
  return commit ? { commit, branch: branch === 'HEAD' ? undefined : branch } : undefined;
}
