import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Runtimes that the machine lacks go here, outside the checkout, and serve every clone. */
export const toolchainFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'telar');

export class MissingTool extends Error {
  /**
   * @param {string} what
   * @param {string} remedy
   */
  constructor(what, remedy) {
    super(`${what}\nTo mend it: ${remedy}`);
  }
}

/**
 * Runs an installer with its output on standard error, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function install(program, args, options) {
  return spawnSync(program, args, { stdio: ['ignore', 2, 2], ...options }).status === 0;
}
