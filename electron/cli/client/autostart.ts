import type { ChildProcess } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { PlainError, TelarError } from '#shared/errors.ts';
import { second } from '#shared/time.ts';
import { exitCodes } from '../output/print.ts';
import { home, homeFile, isAlive, readJson } from './home.ts';
import { spawnOnCoreRuntime } from './runtime.ts';

export interface Starter {
  /** Starts a headless core unless one of ours is on its way. Throws if ours could not start. */
  ensureStarting(): void;
  isStarting(): boolean;
}

export function coreStarter(): Starter {
  let core: ChildProcess | undefined;
  let startedAt = 0;
  const isStarting = (): boolean => core?.exitCode === null && core.signalCode === null;

  return {
    isStarting,
    ensureStarting() {
      if (isStarting()) return;
      // A conflict only means that another client's core got the lock.
      if (core?.exitCode && core.exitCode !== exitCodes.conflict) throw startFailure();
      if (Date.now() - startedAt < second || isAlive(readJson<number>(homeFile('takeover')))) return;
      startedAt = Date.now();
      const log = openSync(homeFile('log'), 'a', 0o600);
      core = spawnOnCoreRuntime(['serve', '--on-demand'], {
        cwd: home,
        detached: true,
        windowsHide: true,
        stdio: ['ignore', 'ignore', log],
      });
      closeSync(log);
      // A failure to spawn shows as an exit code too.
      core.on('error', () => {}).unref();
    },
  };
}

function startFailure(): TelarError {
  const log = readFileSync(homeFile('log'), 'utf8');
  const [cause = '', ...hint] = log
    .slice(Math.max(0, log.lastIndexOf('telar: ')))
    .trim()
    .split('\n')
    .slice(0, 2);
  return new PlainError(
    'unreachable',
    `A core could not be started. ${cause.replace('telar: ', '')}`,
    hint[0]?.replace('hint: ', '') ?? '`telar serve` shows why.',
  );
}
