import type { CoreOptions, RunningCore } from '#core/runtime/start-core.ts';

/** The command's one way into the core, which is loaded only by the commands that run one. */
export async function startHeadlessCore(port?: CoreOptions['port']): Promise<RunningCore> {
  const { startCore } = await import('#core/runtime/start-core.ts');
  return startCore({ host: 'headless', port });
}

/** The part of the guard that needs no loom. Like the next, it runs on any Node. */
export function loadOfflineGuard(): Promise<typeof import('#core/guard/offline.ts')> {
  return import('#core/guard/offline.ts');
}

export function loadSetup(): Promise<typeof import('#core/setup/connect.ts')> {
  return import('#core/setup/connect.ts');
}
