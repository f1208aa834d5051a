import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { PlainError } from '#shared/errors.ts';
import { Relay, type Masking } from './relay.ts';

export interface Launch {
  argv: string[];
  env: NodeJS.ProcessEnv;
}

export interface Ending {
  exitCode: number;
  stdout: string;
  stderr: string;
}

const forwarded = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const;

const causes: Record<string, string> = {
  ENOENT: 'there is no such program. For pipes and other shell syntax, run sh -c',
  EACCES: 'it is not executable',
  E2BIG: 'its arguments or secrets are too long for the system',
};

/** With no `masking`, the command has the terminal to itself. */
export async function runChild(
  { argv: [program = '', ...args], env }: Launch,
  masking: Masking | undefined,
): Promise<Ending> {
  const output = masking === undefined ? 'inherit' : 'pipe';
  let child: ReturnType<typeof spawn>;
  try {
    child = spawn(program, args, { env, stdio: ['inherit', output, output] });
    for (const signal of forwarded) {
      // The terminal sends these two to the command as well, and many programs take a second one as "abort".
      const comesTwice = isatty(0) && (signal === 'SIGINT' || signal === 'SIGQUIT');
      process.on(signal, () => comesTwice || child.kill(signal));
    }
    await once(child, 'spawn');
  } catch (error) {
    // Node's own message can quote the environment.
    const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
    throw new PlainError('invalid', `${program} could not be started: ${causes[code] ?? code}.`);
  }

  const [out, err] = (['stdout', 'stderr'] as const).map(
    (name) => masking && child[name] && new Relay(child[name], process[name], masking),
  );
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  const [stdout = '', stderr = ''] = await Promise.all([out?.finish(), err?.finish()]);
  for (const each of forwarded) process.removeAllListeners(each);
  return { exitCode: code ?? 128 + constants.signals[signal], stdout, stderr };
}
