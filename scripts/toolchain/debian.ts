import { spawnSync } from 'node:child_process';
import { install, MissingTool } from './install.js';

export const electronLibraries = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libsecret-1-0'];
export const virtualDisplay = ['xvfb', 'xauth'];
export const exampleTools = ['curl', 'jq'];
export const browser = ['chromium'];
/** A real keychain and a real sandbox, for the tests of the vault. */
export const vaultTools = ['gnome-keyring', 'dbus-x11', 'bubblewrap', 'socat', 'ripgrep'];

/** On Debian and its relatives, installs what is missing as root, and names it to anyone else. */
export function ensurePackages(packages: string[]): void {
  const format = '${db:Status-Status} ${Package} ${Provides}\n';
  const query = spawnSync('dpkg-query', ['--show', '--showformat', format], { encoding: 'utf8' });
  if (query.error) return;
  // Provides counts, because newer releases ship libgtk-3-0 as libgtk-3-0t64.
  const rows = query.stdout.split('\n').filter((row) => row.startsWith('installed '));
  const present = new Set(rows.flatMap((row) => row.split(/[ ,]+/)));
  const missing = packages.filter((name) => !present.has(name));
  if (missing.length === 0) return;

  if (process.getuid?.() === 0) {
    console.error(`Installing ${missing.join(', ')}`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    install('apt-get', ['update', '-qq'], { env });
    if (install('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing], { env })) return;
  }
  throw new MissingTool(
    `These system packages are missing: ${missing.join(', ')}.`,
    `sudo apt-get install ${missing.join(' ')}`,
  );
}
