import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install, MissingTool, toolchainFolder } from './install.js';

/** The versions on which the adapters are proven. The manual's table of hosts names them. */
const dependencies = {
  '@anthropic-ai/claude-code': '2.1.328',
  '@google/gemini-cli': '0.61.0',
  '@openai/codex': '0.169.0',
  'opencode-ai': '1.18.33',
};

/** The folder with the real hosts' programs. They take about 1.3 GB, so they are no dependency of the package. */
export function ensureHosts(): string {
  const manifest = JSON.stringify({ private: true, dependencies });
  const folder = join(toolchainFolder, `hosts-${hash('sha256', manifest).slice(0, 8)}`);
  const [programs, finished] = [join(folder, 'node_modules', '.bin'), join(folder, 'installed')];
  if (existsSync(finished)) return programs;
  console.error(`Getting the agent hosts into ${folder}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), manifest);
  if (!install('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund'], { cwd: folder }))
    throw new MissingTool('The agent hosts could not be installed.', 'run this again with a network.');
  writeFileSync(finished, '');
  return programs;
}

/** The program of a real PowerShell, for the hook on a system with no POSIX shell. */
export function ensurePowerShell(): string {
  const prefix = join(toolchainFolder, 'powershell');
  // The one in bin/ is a bash script.
  const program = join(prefix, 'powershell', 'pwsh');
  if (existsSync(program)) return program;
  console.error(`Getting PowerShell into ${prefix}`);
  if (install('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'powershell=7.6']))
    return program;
  throw new MissingTool(
    'PowerShell could not be taken from conda-forge with micromamba.',
    'install micromamba, or point TELAR_POWERSHELL at the program pwsh.',
  );
}

/** Puts a command in a network that has only loopback, on a machine that allows it, so that no host reaches its vendor. */
export function withLoopbackOnly(program: string, args: string[]): [program: string, args: string[]] {
  const isolation = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  const isAllowed = spawnSync('unshare', [...isolation, 'true']).status === 0;
  return isAllowed ? ['unshare', [...isolation, program, ...args]] : [program, args];
}
