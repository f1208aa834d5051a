import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { second } from '#shared/time.ts';

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Ends it, with all that it started, and rejects with the signal's reason. */
  signal?: AbortSignal;
  input?: string;
  /** Is given both streams as they come. */
  onOutput?: (text: string) => void;
}

export interface Exit {
  exitCode: number;
  /** The end of each stream. */
  stdout: string;
  stderr: string;
}

const charactersKept = 64 * 1024;
/** A server that it left running holds its streams open for ever. */
const lastWords = second;

/** Each is in a process group of its own, and would outlive the core. */
const running = new Set<() => void>();
process.once('exit', () => running.forEach((end) => end()));

/** Runs one of the owner's programs, or with a string, a line of their shell. It has no terminal to ask at. */
export async function runProgram(
  command: string | [string, ...string[]],
  options: ProgramOptions,
): Promise<Exit> {
  const { cwd, env, signal, input, onOutput } = options;
  signal?.throwIfAborted();
  const [program, ...args] = typeof command === 'string' ? [command] : command;
  const child = spawn(program, args, {
    cwd,
    env,
    shell: typeof command === 'string',
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const exit = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text: string) => {
      exit[name] = (exit[name] + text).slice(-charactersKept);
      onOutput?.(text);
    });
  child.stdin.on('error', () => {}).end(input);
  child.on('exit', () =>
    setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), lastWords).unref(),
  );

  const end = (): void => killGroup(child.pid);
  signal?.addEventListener('abort', end);
  running.add(end);
  try {
    const [code] = (await once(child, 'close')) as [number | null];
    signal?.throwIfAborted();
    return { ...exit, exitCode: code ?? 1 };
  } finally {
    signal?.removeEventListener('abort', end);
    running.delete(end);
  }
}

function killGroup(leader: number | undefined): void {
  if (leader === undefined) return;
  if (process.platform === 'win32')
    return void spawn('taskkill', ['/pid', String(leader), '/t', '/f'], { windowsHide: true });
  try {
    process.kill(-leader, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
