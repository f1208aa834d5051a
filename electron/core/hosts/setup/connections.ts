import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { surveyFolder } from '#core/identity/projects/site.ts';
import { foldersUpFrom, kindOf, readText, realPath } from '#core/kernel/disk/checkout.ts';
import { configFolder } from '#shared/folders.ts';
import type { AgentHost } from '#shared/hosts.ts';
import type { Adapter } from '../adapters/adapter.ts';
import { settingsIn } from '../adapters/settings.ts';

// Which folders each host is connected in. It is kept outside the loom, so that the hook knows it with no core.

export function inConfigFolder(name: string): string {
  return join(configFolder({ platform: process.platform, env: process.env, userHome: homedir() }), name);
}

const connectionsFile = (): string => inConfigFolder('connections.json');

export function connectedFolders(host: AgentHost): string[] {
  const folders = settingsIn(connectionsFile())[host];
  return Array.isArray(folders) ? folders.filter((folder) => typeof folder === 'string') : [];
}

export function keepConnectedFolders(host: AgentHost, folders: string[]): void {
  const file = connectionsFile();
  const all = JSON.stringify({ ...settingsIn(file), [host]: folders.length > 0 ? folders : undefined });
  if (all === '{}') return rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, `${all}\n`);
}

/**
 * The folder in which a host was connected, for any folder below it or in one of its worktrees. The record holds when
 * a checkout takes the hook file away, and the hook file holds when the project is moved.
 */
export function connectionAround({ host, files: [{ path }] }: Adapter, cwd: string): string | undefined {
  const { folder, mainFolder } = surveyFolder(cwd);
  const recorded = connectedFolders(host);
  const home = realPath(homedir());
  return [...new Set([folder, mainFolder].flatMap(foldersUpFrom))].find(
    (each) =>
      recorded.includes(each) ||
      (each !== home && readText(join(each, path))?.includes(`telar hook ${host}`)),
  );
}

/** Since when a host has been connected in a folder, as far as its file says. */
export function connectedSince({ files: [{ path }] }: Adapter, folder: string): number {
  return kindOf(join(folder, path)) === 'file' ? statSync(join(folder, path)).mtimeMs : 0;
}
