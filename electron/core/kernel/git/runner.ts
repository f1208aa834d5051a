import { execFile, type ExecFileException } from 'node:child_process';
import { say } from '#shared/messages/say.ts';
import { second } from '#shared/time.ts';
import type { Message } from '#shared/wording.ts';
import { faultIn, GitError } from './errors.ts';

export interface GitOptions {
  /** The codes that are an answer. Any other is a `GitError`. Default: 0 alone. */
  exitCodes?: number[];
  /** Milliseconds. */
  timeout?: number;
}

export interface GitResult {
  stdout: string;
  exitCode: number;
}

const usualTimeout = 3 * second;
const slow = second;
const mostOutput = 256 * 1024 * 1024;

/** A repository's configuration can name programs, and none of them is Telar's to run. */
const ownSettings = ['-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null'];

function environment(): NodeJS.ProcessEnv {
  // A core that a git hook started would otherwise inherit GIT_DIR, and answer for that repository everywhere.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  return {
    ...Object.fromEntries(inherited),
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    // Looking must not take the index's lock from the agent that is working there.
    GIT_OPTIONAL_LOCKS: '0',
    GIT_LITERAL_PATHSPECS: '1',
  };
}

/** The one place that starts git. Each command has a file beside this one, which gives its output a type. */
export function runGit(
  folder: string,
  args: [command: string, ...rest: string[]],
  { exitCodes = [0], timeout = usualTimeout }: GitOptions = {},
): Promise<GitResult> {
  const name = say('kernel.gitIn', { verb: args[0], folder });
  const options = { env: environment(), timeout, maxBuffer: mostOutput, windowsHide: true };
  const startedAt = performance.now();
  return new Promise((resolve, reject) => {
    execFile('git', ['-C', folder, ...ownSettings, ...args], options, (error, stdout, stderr) => {
      const took = Math.round(performance.now() - startedAt);
      if (took > slow) console.error(`${name.text} took ${took} ms.`);
      const exitCode = error === null ? 0 : error.code;
      if (typeof exitCode === 'number' && exitCodes.includes(exitCode)) resolve({ stdout, exitCode });
      else reject(failureOf(name, error, stderr, timeout));
    });
  });
}

function failureOf(
  name: Message,
  error: ExecFileException | null,
  stderr: string,
  timeout: number,
): GitError {
  if (error?.code === 'ENOENT') return new GitError('not_installed', say('kernel.noGit'));
  if (error?.killed)
    return new GitError('timed_out', say('kernel.gitSlow', { command: name, seconds: timeout / second }));
  const [cause = ''] = (stderr.trim() || (error?.message ?? '')).split('\n');
  return new GitError(faultIn(stderr), say('kernel.gitFailed', { command: name, cause }));
}
