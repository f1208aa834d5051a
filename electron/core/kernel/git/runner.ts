import { execFile, type ExecFileException } from 'node:child_process';
import { say } from '#shared/messages/say.ts';
import { minute, second } from '#shared/time.ts';
import type { Message } from '#shared/wording.ts';
import { faultIn, GitError } from './errors.ts';

/** A folder of a repository. With `env`, git is told where its parts are. */
export type GitPlace = string | { folder: string; env: Record<string, string> };

export interface GitOptions {
  /** The codes that are an answer. Any other is a `GitError`. Default: 0 alone. */
  exitCodes?: number[];
  /** Milliseconds. */
  timeout?: number;
  input?: string | Buffer;
}

export interface GitResult {
  readonly stdout: string;
  bytes: Buffer;
  exitCode: number;
}

/** For a command whose time grows with the working tree or the history. */
export const patiently = { timeout: 2 * minute };

/** The fields of what a command printed with `-z`. */
export function fieldsOf({ stdout }: GitResult): string[] {
  return stdout.split('\0').slice(0, -1);
}

export function linesOf({ stdout }: GitResult): string[] {
  return stdout.split('\n').slice(0, -1);
}

export const asFields = (entries: string[]): string => entries.map((entry) => `${entry}\0`).join('');
export const asLines = (entries: string[]): string => entries.map((entry) => `${entry}\n`).join('');

/** For paths as a user typed them, whose wildcards count. */
export function withWildcards(folder: string): GitPlace {
  return { folder, env: { GIT_LITERAL_PATHSPECS: '0' } };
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

/** Starts git for all that Telar does in its own name. Each command has a file beside this one, which gives its output a type. */
export function runGit(
  place: GitPlace,
  args: [command: string, ...rest: string[]],
  { exitCodes = [0], timeout = usualTimeout, input }: GitOptions = {},
): Promise<GitResult> {
  const { folder, env } = typeof place === 'string' ? { folder: place, env: {} } : place;
  const name = say('kernel.gitIn', { verb: args[0], folder });
  const options = {
    env: { ...environment(), ...env },
    encoding: 'buffer' as const,
    timeout,
    maxBuffer: mostOutput,
    windowsHide: true,
  };
  const startedAt = performance.now();
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      ['-C', folder, ...ownSettings, ...args],
      options,
      (error, bytes, stderr) => {
        const took = Math.round(performance.now() - startedAt);
        if (took > slow) console.error(`${name.text} took ${took} ms.`);
        const exitCode = error === null ? 0 : error.code;
        if (typeof exitCode !== 'number' || !exitCodes.includes(exitCode))
          return reject(failureOf(name, error, stderr.toString(), timeout));
        resolve({
          bytes,
          exitCode,
          get stdout() {
            return bytes.toString();
          },
        });
      },
    );
    // Git may end before it has read all, and then its exit code says why.
    child.stdin?.on('error', () => {}).end(input);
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
