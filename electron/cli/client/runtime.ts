import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { PlainError } from '#shared/errors.ts';
import type { Runtime } from '#shared/folders.ts';
import { launchVariables } from '#shared/hosts.ts';
import { home, homeFile, readJson } from './home.ts';
import { commandFile, packageFolder } from './package.ts';

// The command runs on any Node from 20. The core needs 22.12, or Electron's own.

export function canRunCore(): boolean {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 12);
}

/** The runtime that last ran this loom's core, else this one, else the one that built this checkout. */
export function coreExecutable(): string {
  const candidates = [
    // Only Electron can read the archive of a packaged app.
    commandFile.includes('.asar') ? process.execPath : undefined,
    readJson<Runtime>(homeFile('runtime'))?.executable,
    canRunCore() ? process.execPath : undefined,
    readJson<{ node: string }>(join(packageFolder, 'dist', 'build.json'))?.node,
    // An install from a git URL keeps no record of its build, which got a Node into this folder if it needed one.
    join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'telar', 'node', 'bin', 'node'),
  ];
  const executable = candidates.find((candidate) => candidate !== undefined && existsSync(candidate));
  if (executable !== undefined && (canRunCore() || executable !== process.execPath)) return executable;
  throw new PlainError(
    'unreachable',
    `Telar's core needs Node 22.12 or later, and this is Node ${process.versions.node}.`,
    'Run this once with a newer Node, for example after `nvm install 24`. Telar remembers it.',
  );
}

export function spawnOnCoreRuntime(args: string[], options: SpawnOptions): ChildProcess {
  // A core that a launch's hook starts is none of that launch's processes.
  const { [launchVariables.mark]: _mark, [launchVariables.tally]: _tally, ...inherited } = process.env;
  const env = { ...inherited, TELAR_HOME: home, ELECTRON_RUN_AS_NODE: '1' };
  return spawn(coreExecutable(), [commandFile, ...args], { ...options, env });
}

/** Runs this command again on a runtime that can hold the core. The channel closes if this process dies. */
export async function rerunOnCoreRuntime(): Promise<number> {
  const child = spawnOnCoreRuntime(process.argv.slice(2), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  return code ?? 1;
}
