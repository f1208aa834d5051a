import { spawn, type ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from './home.ts';
import { packageFolder } from './package.ts';

/**
 * Undefined where no window can open. The packaged command runs on the app's own binary. In a checkout, the npm
 * scripts note the one that they use. The npm package has none.
 */
export function windowExecutable(): string | undefined {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  if (process.versions.electron) return process.execPath;
  const noted = readJson<string>(join(packageFolder, 'dist', 'electron.json'));
  return noted !== undefined && existsSync(noted) ? noted : undefined;
}

export function spawnWindow(executable: string, env: NodeJS.ProcessEnv, flags: string[] = []): ChildProcess {
  // Chromium refuses to start its sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return spawn(executable, [packageFolder, ...asRoot, ...flags], {
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    detached: true,
    stdio: 'ignore',
  });
}
