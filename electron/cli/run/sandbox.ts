import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import { spawnSync } from 'node:child_process';
import { isIP } from 'node:net';
import { messageOf, PlainError } from '#shared/errors.ts';
import { shellWord } from '#shared/shell-words.ts';
import type { Launch } from './child.ts';

export interface Sandbox {
  confine(launch: Launch, hosts: string[]): Promise<Launch>;
  close(): Promise<void>;
}

const needs =
  process.platform === 'linux'
    ? 'Install bubblewrap, socat and ripgrep (on Debian: apt-get install bubblewrap socat ripgrep), and allow user namespaces.'
    : 'It works on macOS, with ripgrep (brew install ripgrep), and on Linux.';

/** Only the network is confined. What a command may write is the guard's business. */
const configFor = (allowedDomains: string[]): SandboxRuntimeConfig => ({
  network: { allowedDomains, deniedDomains: [], strictAllowlist: true },
  filesystem: { disabled: true, denyRead: [], allowWrite: [], denyWrite: [] },
});

/** Proves that a sandbox starts here, before any approval is spent on the command. */
export async function openSandbox(): Promise<Sandbox> {
  const { SandboxManager: manager } = await import('@anthropic-ai/sandbox-runtime');
  const wrap = async (script: string): Promise<string[]> => (await manager.wrapWithSandboxArgv(script)).argv;
  try {
    const { errors } = manager.checkDependencies();
    if (errors.length > 0) throw new Error(errors.join('; '));
    await manager.initialize(configFor([]));
    const [program = '', ...args] = await wrap('true');
    const probe = spawnSync(program, args, { encoding: 'utf8' });
    if (probe.status !== 0) throw probe.error ?? new Error(probe.stderr.trim());
  } catch (error) {
    await manager.reset();
    const message = `The sandbox is not available, so nothing was run: ${messageOf(error)}.`;
    throw Object.assign(new PlainError('internal', message, needs), { cause: error });
  }

  return {
    async confine({ argv, env }, hosts) {
      expectProgram({ argv, env });
      const allowed = hosts.map(domainOf);
      manager.updateConfig(configFor(allowed));
      // The sandbox has a network of its own, so even an address on this machine is reached through its proxy.
      const isLocal = allowed.some((host) => /^(localhost|\[)/.test(host) || isIP(host.replace(/:\d+$/, '')));
      const script = `${isLocal ? 'unset NO_PROXY no_proxy; ' : ''}exec ${argv.map(shellWord).join(' ')}`;
      return { argv: await wrap(script), env: { ...env, NODE_USE_ENV_PROXY: '1' } };
    },
    close: () => manager.reset(),
  };
}

/** Inside the sandbox a shell starts the program, and its failure to would pass for the command's own. */
function expectProgram({ argv: [program = ''], env }: Launch): void {
  if (spawnSync('bash', ['-c', 'type -P -- "$0"', program], { env, stdio: 'ignore' }).status !== 1) return;
  throw new PlainError(
    'invalid',
    `${program} could not be started: there is no such program, or it is not executable.`,
  );
}

/** A resource may give a host as a URL. */
function domainOf(host: string): string {
  return host
    .trim()
    .toLowerCase()
    .replace(/^[\w+]+:\/\//, '')
    .replace(/\/.*/, '')
    .replace(/^.*@/, '');
}
