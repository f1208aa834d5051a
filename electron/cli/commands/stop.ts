import { setTimeout as sleep } from 'node:timers/promises';
import { PlainError } from '#shared/errors.ts';
import { second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import { isAlive, liveEndpoint } from '../client/home.ts';
import { parseFlags } from '../flags.ts';
import { print, printJson } from '../output/print.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar stop', args, {});
  if (liveEndpoint() === undefined)
    return values.json ? printJson({ stopped: false }) : print('No core is running.');

  const { pid } = await call(
    'core.stop',
    {},
    { identity: {}, patience: 0, timeout: 5 * second, autostart: false },
  );
  const deadline = Date.now() + 20 * second;
  // The core removes its endpoint last of all, so the loom is free once that is gone.
  while (isAlive(pid) && liveEndpoint()?.pid === pid) {
    if (Date.now() > deadline)
      throw new PlainError(
        'internal',
        `The core (process ${pid}) is still finishing a call.`,
        'telar status',
      );
    await sleep(20);
  }
  return values.json ? printJson({ stopped: true, pid }) : print('Stopped.');
}
