import { mkdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { findCheckout, kindOf, readText } from '#core/kernel/disk/checkout.ts';
import { messageOf } from '#shared/errors.ts';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import type { Output } from '#shared/operations/index.ts';
import type { AgentHost } from '#shared/vocabulary.ts';
import type { FileEdit } from './edits.ts';
import { hostSetups, type HookGroup } from './hosts.ts';
import { isHookCommand, launcher, launcherFolder } from './launcher.ts';
import { organisationFiles } from './organisation-files.ts';

export interface HostConnection {
  folder: string;
  host: AgentHost;
  /** The built command, which the launcher runs. */
  commandFile: string;
  dryRun?: boolean;
  remove?: boolean;
}

/** Touches only files, so that `telar setup --remove` works with no core. */
export function connectHost(connection: HostConnection): SetupReport {
  const { folder, host, commandFile, remove } = connection;
  const { hookFile, files, next } = hostSetups[host];
  const edits = [...(remove ? [] : [launcher(commandFile)]), ...files, ...organisationFiles(folder, host)];
  const commit =
    findCheckout(folder) &&
    'Commit these files, so that new worktrees have them. They lock out nobody who lacks Telar.';
  const path = !isOnPath() && `Add ${launcherFolder()} to your PATH, so that shells find \`telar\`.`;
  return {
    guarded: hookFile !== undefined && !remove,
    files: edits.map((edit) => applyEdit(edit, connection)),
    next: remove ? [] : [...next, commit, path].filter((step) => typeof step === 'string'),
  };
}

export function installCommand(commandFile: string, dryRun?: boolean): Output<'command.install'> {
  const { path, change, problem } = applyEdit(launcher(commandFile), { folder: launcherFolder(), dryRun });
  return { path, change, problem, onPath: isOnPath() };
}

export interface InstalledHook {
  host: AgentHost;
  file: string;
  command: string;
}

/** The hooks of Telar that hosts would run in a folder before a tool. */
export function installedHooks(folder: string): InstalledHook[] {
  return Object.entries(hostSetups).flatMap(([host, { hookFile: file }]) => {
    try {
      const settings = JSON.parse(readText(join(folder, file ?? ''))?.trim() ?? '') as {
        hooks: { PreToolUse: HookGroup[] };
      };
      const command = settings.hooks.PreToolUse.flatMap(({ hooks = [] }) => hooks).find((hook) =>
        isHookCommand(hook.command),
      )?.command;
      return command ? ({ host, file, command } as InstalledHook) : [];
    } catch {
      // The host finds no hook in a missing or broken file either.
      return [];
    }
  });
}

export function isOnPath(): boolean {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.some((folder) => folder === launcherFolder() || kindOf(join(folder, 'telar')) === 'file');
}

function applyEdit(
  edit: FileEdit,
  { folder, dryRun, remove }: Pick<HostConnection, 'folder' | 'dryRun' | 'remove'>,
): SetupReport['files'][number] {
  const { path } = edit;
  const file = resolve(folder, path);
  try {
    const saved = readText(file) ?? '';
    const before = saved.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
    const after = remove ? edit.remove(before) : edit.add(before);
    if (after === before) return { path, change: 'unchanged' };
    if (after === '') {
      if (!dryRun) removeFile(file, folder);
      return { path, change: 'removed' };
    }
    const change = saved === '' ? 'created' : 'updated';
    if (dryRun) return { path, change, content: after };
    mkdirSync(dirname(file), { recursive: true });
    const content = saved.includes('\r\n') ? after.replaceAll('\n', '\r\n') : after;
    writeFileSync(file, content, { mode: content.startsWith('#!') ? 0o755 : undefined });
    return { path, change };
  } catch (error) {
    // A parser's message goes on to quote the file, and settings may hold tokens.
    return { path, change: 'skipped', problem: messageOf(error).split(/\n|, (?:\.\.\.)?"/)[0] };
  }
}

function removeFile(file: string, project: string): void {
  rmSync(file);
  try {
    for (let folder = dirname(file); folder !== project; folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The first folder that holds anything else stays.
  }
}
