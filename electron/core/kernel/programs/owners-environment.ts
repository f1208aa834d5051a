import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import { second } from '#shared/time.ts';
import { runProgram } from './run-program.ts';

/** Telar's credentials, and what a core inherits from a git hook that started it. */
const notTheOwners =
  /^(ELECTRON_RUN_AS_NODE|TELAR_(TOKEN|SESSION|DEMO_PIN)|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY))$/;

let shellsPath: Promise<string[]> | undefined;

/** The core's environment, with the PATH of the owner's shell too: an app that was opened from a dock has a bare one. */
export async function ownersEnvironment(): Promise<NodeJS.ProcessEnv> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !notTheOwners.test(name)));
  if (process.platform === 'win32' || !env.SHELL) return env;
  const ofShell = await (shellsPath ??= askShell(env.SHELL, env));
  const onlyTheCores = (env.PATH ?? '').split(delimiter).filter((folder) => !ofShell.includes(folder));
  return { ...env, PATH: [...onlyTheCores, ...ofShell].join(delimiter) };
}

/** A shell that fails or hangs adds nothing. Its start-up files may print anything, so the answer is marked. */
async function askShell(shell: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const options = { cwd: homedir(), env, signal: AbortSignal.timeout(10 * second) };
  const exit = await runProgram([shell, '-ilc', 'printf "\\nPATH="; printenv PATH'], options).catch(
    () => undefined,
  );
  return /^PATH=(.+)$/m.exec(exit?.stdout ?? '')?.[1]?.split(delimiter) ?? [];
}
