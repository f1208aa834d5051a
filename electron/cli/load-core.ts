import type { CoreOptions, RunningCore } from '#core/server/runtime/start-core.ts';
import type { RestoreRequest } from '#core/upkeep/backups/restore.ts';
import type { Output } from '#shared/operations/index.ts';

/** The command's one way into the core, which is loaded only by the commands that run one. */
export async function startHeadlessCore(options?: Omit<CoreOptions, 'host'>): Promise<RunningCore> {
  const { startCore } = await import('#core/server/runtime/start-core.ts');
  return startCore({ ...options, host: 'headless' });
}

export async function restoreWithoutCore(request: RestoreRequest): Promise<Output<'backup.restore'>> {
  return (await import('#core/server/runtime/restore-stopped.ts')).restoreStopped(request);
}

/** The part of the guard that needs no loom. Like the next, it runs on any Node. */
export function loadOfflineGuard(): Promise<typeof import('#core/guard/offline.ts')> {
  return import('#core/guard/offline.ts');
}

export function loadSetup(): Promise<typeof import('#core/hosts/setup/connect.ts')> {
  return import('#core/hosts/setup/connect.ts');
}
