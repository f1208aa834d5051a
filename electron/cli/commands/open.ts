import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TelarError } from '#shared/errors.ts';
import { home, readJson } from '../client/home.ts';
import { packageFolder } from '../client/runtime.ts';
import { parseFlags } from '../flags.ts';
import { print, printJson } from '../output/print.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar open', args, {});
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    const hint = 'Here the owner acts through the command, as in: telar approval list --waiting';
    throw new TelarError('internal', 'There is no display on which to open the window.', hint);
  }
  const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const app = spawn(electronExecutable(), [packageFolder, ...flags], {
    env: { ...env, TELAR_HOME: home },
    detached: true,
    stdio: 'ignore',
  });
  await once(app, 'spawn');
  app.unref();
  return values.json ? printJson({ opened: true }) : print('Opening the window.');
}

/** The packaged command runs on the app's own binary. In a checkout, the npm scripts note the one that they use. */
function electronExecutable(): string {
  if (process.versions.electron) return process.execPath;
  const noted = readJson<string>(join(packageFolder, 'dist', 'electron.json'));
  if (noted !== undefined && existsSync(noted)) return noted;
  throw new TelarError(
    'internal',
    'This copy of Telar has no Electron yet.',
    `Run \`npm start\` once, in ${packageFolder}.`,
  );
}
