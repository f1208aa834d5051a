import type { CoreOptions, RunningCore } from '#core/runtime/start-core.ts';

/** The command's one way into the core, which is loaded only by the commands that run one. */
export async function startHeadlessCore(port?: CoreOptions['port']): Promise<RunningCore> {
  const { startCore } = await import('#core/runtime/start-core.ts');
  return startCore({ host: 'headless', port });
}
