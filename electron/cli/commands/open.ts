import { once } from 'node:events';
import { call } from '../client/call-core.ts';
import { home, liveEndpoint } from '../client/home.ts';
import { spawnWindow, windowExecutable } from '../client/window.ts';
import { parseFlags } from '../flags.ts';
import { print, printJson } from '../output/print.ts';
import { lines } from '../output/text.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar open', args, { browser: { type: 'boolean' } });
  const electron = values.browser ? undefined : windowExecutable();
  if (electron !== undefined) {
    const app = spawnWindow(electron, { ...process.env, TELAR_HOME: home });
    await once(app, 'spawn');
    app.unref();
    return values.json ? printJson({ opened: true }) : print('Opening the window.');
  }

  const { owner } = await call('core.status', {}, { identity: {} });
  const url = `${liveEndpoint()?.url}/`;
  if (values.json) return printJson({ opened: false, url });
  const { port } = new URL(url);
  return print(
    lines(
      `Open ${url} in a browser, and sign in with the PIN.`,
      owner === undefined && 'First set one, with: telar init --owner NAME',
      process.env.SSH_CONNECTION &&
        `From your own machine, forward the port first: ssh -L ${port}:127.0.0.1:${port} HOST`,
    ),
  );
}
