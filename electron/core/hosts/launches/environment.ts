import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { constants } from 'node:fs';
import { access, mkdir, rename, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { delimiter, isAbsolute, join } from 'node:path';
import { adapters } from '#core/hosts/adapters/index.ts';
import { scriptIn, shellScript } from '#core/hosts/setup/launcher-forms.ts';
import { worktreesFolder } from '#core/hosts/worktrees/worktrees.ts';
import { kindOf, readText } from '#core/kernel/disk/checkout.ts';
import { ownersEnvironment } from '#core/kernel/programs/owners-environment.ts';
import { launchHosts, launchVariables, type LaunchHost } from '#shared/hosts.ts';
import type { Conducting } from './conditions.ts';
import { launchingOf, type LaunchRow } from './launches.ts';

export async function findHost(host: LaunchHost): Promise<string | undefined> {
  // The demo has a scripted host, and must never find a real one.
  const folders = (process.env.TELAR_DEMO_HOSTS ?? (await ownersEnvironment()).PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder));
  for (const file of folders.flatMap((folder) =>
    adapters[host].programs.map((program) => join(folder, program)),
  ))
    if (
      kindOf(file) === 'file' &&
      (await access(file, constants.X_OK).then(
        () => true,
        () => false,
      ))
    )
      return file;
  return undefined;
}

/** `taken` are those of other launches, whose servers may not listen yet. */
export async function freePort(taken: Set<number | null>): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return taken.has(port) ? freePort(taken) : port;
}

/** A launch depends on no `telar setup`, so it has a command of its own. Returns the folder of that. */
async function commandFolder({ dataFolder, commandFile }: Conducting): Promise<string> {
  const folder = join(worktreesFolder(dataFolder), '.bin');
  const [file, draft] = [join(folder, shellScript.name), join(folder, randomUUID())];
  const script = scriptIn(shellScript, process.execPath, commandFile, shellScript.homeLine(dataFolder));
  if (readText(file) === script) return folder;
  await mkdir(folder, { recursive: true });
  await writeFile(draft, script, { mode: 0o755 });
  await rename(draft, file);
  return folder;
}

export interface Environment {
  telar: string;
  /** Telar's own, which a host must hand on to its MCP server. */
  variables: Record<string, string>;
  env: NodeJS.ProcessEnv;
}

export async function environmentOf(
  conducting: Conducting,
  { id, port }: LaunchRow,
  mark: string,
): Promise<Environment> {
  const { dataFolder, cwd, files } = conducting;
  const bin = await commandFolder(conducting);
  const isAHosts = (name: string): boolean =>
    launchHosts.some((host) => launchingOf(host).variables.test(name));
  const inherited = Object.fromEntries(
    Object.entries(await ownersEnvironment()).filter(([name]) => !isAHosts(name)),
  );
  const { XDG_CONFIG_HOME } = inherited;
  const variables = {
    TELAR_HOME: dataFolder,
    TELAR_SESSION: id,
    [launchVariables.mark]: mark,
    ...(XDG_CONFIG_HOME && { XDG_CONFIG_HOME }),
  };
  const own = {
    PATH: [bin, inherited.PATH].join(delimiter),
    PWD: cwd,
    PORT: String(port),
    [launchVariables.tally]: files.tally,
  };
  return { telar: join(bin, shellScript.name), variables, env: { ...inherited, ...variables, ...own } };
}
