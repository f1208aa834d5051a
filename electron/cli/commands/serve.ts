import { PlainError } from '#shared/errors.ts';
import type { Output } from '#shared/operations/index.ts';
import { shellWord } from '#shared/shell-words.ts';
import { homeFile } from '../client/home.ts';
import { commandFile } from '../client/package.ts';
import { canRunCore, rerunOnCoreRuntime } from '../client/runtime.ts';
import { parseFlags } from '../flags.ts';
import { startHeadlessCore } from '../load-core.ts';
import { print, printJson } from '../output/print.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar serve', args, {
    port: { type: 'string' },
    'on-demand': { type: 'boolean' },
  });
  const { port = '0' } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new PlainError('invalid', `--port takes a number from 0 to 65535, not '${port}'.`);
  }
  if (!canRunCore()) return rerunOnCoreRuntime();

  const starting = startHeadlessCore({ port: Number(port), onDemand: values['on-demand'] === true });
  const stop = (): void =>
    void starting.then(
      (core) => core.stop(),
      () => {},
    );
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.once(event, stop);
  try {
    const core = await starting;
    const status = await core.dispatch({
      operation: 'core.status',
      input: {},
      credential: { via: 'window' },
    });
    if (values.json) printJson({ url: core.url, pid: process.pid });
    else print(welcome(core.url, status.ok ? (status.reply as Output<'core.status'>).owner : undefined));
    await core.stopped;
    return 0;
  } finally {
    // While this listener is there, the channel to a parent keeps the process alive.
    process.off('disconnect', stop);
  }
}

function welcome(url: string, owner: string | undefined): string {
  const firstRun = owner === undefined ? '\n  telar init --owner "Your name"' : '';
  return `Telar is listening on ${url}, which also opens in a browser. Ctrl-C stops it.

In another terminal:
  alias telar=${shellWord(`node ${shellWord(commandFile)}`)}${firstRun}
  telar work ready

Or over HTTP, with the key in ${homeFile('endpoint')}:
  curl ${url}/v1/work.ready -d '{}' -H "Authorization: Bearer $KEY" -H 'Telar-Session: me'`;
}
