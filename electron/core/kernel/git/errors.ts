import { TelarError } from '#shared/errors.ts';
import type { Message } from '#shared/wording.ts';

const hints = {
  not_installed: 'Install git 2.39 or later.',
  no_repository: 'Check the folder.',
  foreign_repository: 'Git trusts only repositories of your own user, unless safe.directory names them.',
  unknown_revision: 'Fetch it, or check its name.',
  timed_out: 'Try again. A slow disk or a network folder can cause this.',
  failed: 'Run `git status` there to see what is wrong.',
};

export type GitFault = keyof typeof hints;

/** Git did not answer the question. That is never the same as an answer of "no" or "nothing". */
export class GitError extends TelarError {
  readonly fault: GitFault;

  constructor(fault: GitFault, message: Message) {
    super('internal', message, hints[fault]);
    this.fault = fault;
  }
}

/** The runner sets the locale, so these are git's words on every machine. */
export function faultIn(stderr: string): GitFault {
  if (/not a git repository|must be run in a work tree|cannot change to/i.test(stderr))
    return 'no_repository';
  if (/dubious ownership/.test(stderr)) return 'foreign_repository';
  if (/bad revision|unknown revision|bad object|invalid revision|not a valid (commit|object)/i.test(stderr))
    return 'unknown_revision';
  return 'failed';
}

/** For `catch`, where the faults listed are an expected answer. Any other is thrown on. */
export function absentOn(...faults: GitFault[]): (thrown: unknown) => undefined {
  return (thrown) => {
    if (thrown instanceof GitError && faults.includes(thrown.fault)) return undefined;
    throw thrown;
  };
}
