import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '../client/call-core.ts';
import { home, liveEndpoint, readJson } from '../client/home.ts';
import { packageFolder } from '../client/runtime.ts';
import { parseFlags } from '../flags.ts';
import { print, printJson } from '../output/print.ts';
import { lines } from '../output/text.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar open', args, { browser: { type: 'boolean' } });
  const hasDisplay =
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  const electron = hasDisplay && !values.browser ? electronExecutable() : undefined;
  if (electron !== undefined) {
    await openWindow(electron);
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

async function openWindow(electron: string): Promise<void> {
  const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const app = spawn(electron, [packageFolder, ...flags], {
    env: { ...env, TELAR_HOME: home },
    detached: true,
    stdio: 'ignore',
  });
  await once(app, 'spawn');
  app.unref();
}

/**
 * The packaged command runs on the app's own binary. In a checkout, the npm scripts note the one that they use.
 * The npm package has none.
 */
function electronExecutable(): string | undefined {
  if (process.versions.electron) return process.execPath;
  const noted = readJson<string>(join(packageFolder, 'dist', 'electron.json'));
  return noted !== undefined && existsSync(noted) ? noted : undefined;
}
