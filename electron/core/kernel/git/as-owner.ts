import { runProgram, type Exit, type ProgramOptions } from '#core/kernel/programs/run-program.ts';

export type OwnersTools = Omit<ProgramOptions, 'cwd' | 'input'>;

/** Git as the owner would run it, with their identity, hooks, filters and signing. The runner has none of those. */
export function runGitAsOwner(
  cwd: string,
  args: string[],
  { env, ...tools }: OwnersTools,
  input?: string,
): Promise<Exit> {
  return runProgram(['git', ...args], {
    ...tools,
    cwd,
    input,
    env: { ...env, GIT_TERMINAL_PROMPT: '0', GIT_EDITOR: ':' },
  });
}
