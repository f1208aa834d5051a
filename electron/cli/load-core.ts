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

export type { Adapter, Answer, Arrival, Ask, CheckInput, HookEvent } from '#core/hosts/hook/index.ts';

/** The adapters, and the part of the guard that needs no loom. Like those below, it runs on any Node. */
export function loadHook(): Promise<typeof import('#core/hosts/hook/index.ts')> {
  return import('#core/hosts/hook/index.ts');
}

export function loadSetup(): Promise<typeof import('#core/hosts/setup/connect.ts')> {
  return import('#core/hosts/setup/connect.ts');
}

export function loadStanding(): Promise<typeof import('#core/hosts/watch/standing.ts')> {
  return import('#core/hosts/watch/standing.ts');
}
