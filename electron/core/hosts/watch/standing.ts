import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { foldersUpFrom, kindOf, readText, realPath } from '#core/kernel/disk/checkout.ts';
import { hostSigns } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import type { Adapter, Obstacle } from '../adapters/adapter.ts';
import { adapters } from '../adapters/index.ts';
import { connectionAround } from '../setup/connections.ts';
import { launcherFile } from '../setup/launcher.ts';

export { inSystemShell } from '../setup/system-shell.ts';

/** Whether a host that is started in a folder would run Telar's hook, and with which command. */
export type Standing = { state: 'guarded'; command: string } | Obstacle;

export function standingOf(adapter: Adapter, cwd: string): Standing {
  const folder = realPath(cwd);
  const named = { title: hostSigns[adapter.host].title };
  const found = [adapter.userFile().path, ...adapter.reads(folder)].flatMap((file): Standing | [] => {
    const command = adapter.hookIn(readText(file) ?? '');
    return command === undefined ? [] : (adapter.obstacle?.(folder, file) ?? { state: 'guarded', command });
  });
  if (kindOf(launcherFile()) !== 'file')
    return { state: 'unguarded', message: say('hosts.noLauncher', named) };
  const [first = { state: 'unguarded', message: say('hosts.noHook', named) }] = found;
  return found.findLast(({ state }) => state === 'guarded') ?? first;
}

/** A host that finds its hook only in the top folder is not guarded in the project. */
export function standingThroughout(adapter: Adapter, folder: string): Standing {
  const atTop = standingOf(adapter, folder);
  if (atTop.state !== 'guarded') return atTop;
  const below = standingOf(adapter, join(folder, 'any subfolder'));
  if (below.state !== 'unguarded') return below;
  const named = { title: hostSigns[adapter.host].title };
  return { state: 'unguarded', message: say('hosts.onlyAtTheTop', named) };
}

/** The hosts that are connected in a folder. One that an earlier release gave only the MCP tools counts too. */
export function hostsConnectedIn(cwd: string): Adapter[] {
  return Object.values(adapters).filter(
    (adapter) => connectionAround(adapter, cwd) !== undefined || hasToolsOnly(adapter, cwd),
  );
}

function hasToolsOnly({ files: [hookFile, ...others] }: Adapter, cwd: string): boolean {
  const inOwnFolder = [hookFile, ...others].filter(({ path }) => dirname(path) === dirname(hookFile.path));
  return foldersUpFrom(cwd)
    .filter((folder) => folder !== homedir())
    .some((folder) =>
      inOwnFolder.some(({ path }) => /"telar",\s*"mcp"/.test(readText(join(folder, path)) ?? '')),
    );
}

/** An app that is started from the desktop has a short PATH, so the places that installers use are tried too. */
export function isInstalled({ programs }: Adapter): boolean {
  const usual = ['.local/bin', '.npm-global/bin', '.bun/bin', '.volta/bin', '.opencode/bin'];
  const folders = [
    ...(process.env.PATH?.split(delimiter) ?? []),
    ...usual.map((folder) => join(homedir(), folder)),
    '/usr/local/bin',
    '/opt/homebrew/bin',
  ];
  const names = programs.flatMap((name) => [name, `${name}.exe`, `${name}.cmd`]);
  return folders.some((folder) => names.some((name) => kindOf(join(folder, name)) === 'file'));
}
