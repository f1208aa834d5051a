import { parse } from 'jsonc-parser';
import { delimiter, join } from 'node:path';
import { findCheckout, kindOf, readText } from '#core/kernel/disk/checkout.ts';
import { say } from '#shared/messages/say.ts';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import type { Output } from '#shared/operations/index.ts';
import { agentHosts, type AgentHost } from '#shared/vocabulary.ts';
import type { FileEdit } from './edits.ts';
import { hostSetups } from './hosts.ts';
import { isHookCommand, launcher, launcherFolder } from './launcher.ts';
import { organisationFiles } from './organisation-files.ts';
import { ProjectFiles } from './project-files.ts';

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
  const { folder, host, commandFile, dryRun, remove } = connection;
  const { hookFile, files, next } = hostSetups[host];
  const project = new ProjectFiles(folder, dryRun);
  const edits = [...files, ...organisationFiles(folder, host)];
  const needed = [launcher(commandFile), ...edits];
  const changes = remove ? disconnect(project, host, edits) : needed.map((edit) => project.add(edit));
  const commit = findCheckout(folder) && say('hosts.commitFiles');
  const path = !isOnPath() && say('hosts.addToPath', { folder: launcherFolder() });
  const steps = remove ? [] : [...next, commit, path].filter((step) => typeof step === 'object');
  return {
    guarded: hookFile !== undefined && !remove,
    files: [...changes, ...project.finish()],
    hooked: installedHooks(folder).some((hook) => hook.host === host),
    connected: needed.every((edit) => project.stateOf(edit).isWhole),
    removable: edits.some((edit) => project.stateOf(edit).isPresent),
    next: steps.map(({ text }) => text),
    nextWording: steps.map(({ wording }) => wording),
  };
}

/** A file that is linked to one of another host keeps Telar's part for as long as that host is connected. */
function disconnect(project: ProjectFiles, host: AgentHost, edits: FileEdit[]): SetupReport['files'] {
  const own = new Set(edits.map((edit) => project.nameOf(edit)));
  const inUse = agentHosts
    .filter((other) => other !== host)
    .map((other) => hostSetups[other].files)
    .filter((files) =>
      files.some((edit) => !own.has(project.nameOf(edit)) && project.stateOf(edit).isPresent),
    )
    .flatMap((files) => files.map((edit) => project.nameOf(edit)));
  return edits.map((edit) =>
    inUse.includes(project.nameOf(edit)) ? { path: edit.path, change: 'unchanged' } : project.remove(edit),
  );
}

export function installCommand(commandFile: string, dryRun?: boolean): Output<'command.install'> {
  const { path, change, problem } = new ProjectFiles(launcherFolder(), dryRun).add(launcher(commandFile));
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
      const settings = parse(readText(join(folder, file ?? ''))?.trim() ?? '') as {
        hooks: { PreToolUse: { hooks?: { command?: unknown }[] }[] };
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
