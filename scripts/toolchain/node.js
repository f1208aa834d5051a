import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { install, MissingTool, toolchainFolder } from './install.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The path of a Node that runs TypeScript as it is (22.18 or later), which better-sqlite3 accepts too. */
export function ensureNode() {
  if (process.features.typescript) return process.execPath;
  const prefix = join(toolchainFolder, 'node');
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;
  console.error(`Node ${process.versions.node} is too old to build Telar. Getting Node 24 into ${prefix}`);
  if (install('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=24']))
    return node;
  throw new MissingTool(
    'Telar needs Node 22.18 or later, and micromamba could not get one.',
    'install Node 24, for example with `nvm install 24`, and run this again.',
  );
}

/**
 * Installs the packages when the lock file is not the one that was installed last.
 * @param {NodeJS.ProcessEnv} env
 */
export function ensureDependencies(env) {
  const stamp = join(root, 'node_modules', '.lock-digest');
  const digest = createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error('Installing packages');
  const args = ['install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  // A global install from a git URL builds here, and its settings reach this npm through the environment.
  args.push('--global=false', '--prefix', '.');
  if (!install('npm', args, { cwd: root, env, shell: process.platform === 'win32' })) {
    throw new MissingTool(
      'The npm packages could not be installed.',
      'check the network, then run `npm ci`.',
    );
  }
  writeFileSync(stamp, digest);
}
