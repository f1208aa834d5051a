import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { surveyFolder } from '#core/identity/projects/site.ts';
import { findCheckout, kindOf, readText } from '#core/kernel/disk/checkout.ts';
import { expectInsideDemo } from '#core/kernel/disk/given-path.ts';
import type { AgentHost } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import type { Output } from '#shared/operations/index.ts';
import type { Message } from '#shared/wording.ts';
import type { Adapter } from '../adapters/adapter.ts';
import { adapters } from '../adapters/index.ts';
import { connectedFolders, inConfigFolder, keepConnectedFolders } from './connections.ts';
import type { FileEdit } from './edits.ts';
import { launcherFolder, launchers } from './launcher.ts';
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
  const adapter = adapters[host];
  const project = new ProjectFiles(folder, dryRun);
  const edits = [...adapter.files, ...organisationFiles(folder, adapter.profiles)];
  const needed = [...launchers(commandFile), ...edits];
  const own = ownEdits(project, adapter, edits);
  const takeOut = (edit: FileEdit): SetupReport['files'][number] =>
    own.includes(edit) ? project.remove(edit) : { path: edit.path, change: 'unchanged' };
  const changes = remove ? edits.map(takeOut) : needed.map((edit) => project.add(edit));
  const user = connectUser(adapter, connection);
  const next = remove ? [] : nextSteps(adapter, folder);
  return {
    guarded: !remove,
    files: [...changes, ...project.finish(), ...user.files],
    hooked: adapter.hookIn(readText(join(folder, adapter.files[0].path)) ?? '') !== undefined,
    connected: user.isWhole && needed.every((edit) => project.stateOf(edit).isWhole),
    removable: user.isRecorded || own.some((edit) => project.stateOf(edit).isPresent),
    next: next.map(({ text }) => text),
    nextWording: next.map(({ wording }) => wording),
  };
}

function nextSteps({ next }: Adapter, folder: string): Message[] {
  return [
    next,
    ...(findCheckout(folder) ? [say('hosts.commitFiles')] : []),
    ...(isOnPath() ? [] : [say('hosts.addToPath', { folder: launcherFolder() })]),
  ];
}

/** The hook in the user's own settings serves every connected folder, and goes with the last of them. */
function connectUser(
  adapter: Adapter,
  { folder, dryRun, remove }: HostConnection,
): { files: SetupReport['files']; isWhole: boolean; isRecorded: boolean } {
  const { host } = adapter;
  const { mainFolder } = surveyFolder(folder);
  const before = connectedFolders(host);
  // A folder that is not in the record has been moved here, from one that is now gone.
  const isOther = (each: string): boolean =>
    before.includes(mainFolder) ? each !== mainFolder : !remove || kindOf(each) === 'folder';
  const folders = [...before.filter(isOther), ...(remove ? [] : [mainFolder])];
  const home = new ProjectFiles(homedir(), dryRun, inConfigFolder('setup.json'));
  const edit = adapter.userFile();
  expectInsideDemo(edit.path);
  const change = folders.length === 0 ? [home.remove(edit)] : remove ? [] : [home.add(edit)];
  home.finish();
  if (!dryRun) keepConnectedFolders(host, folders);
  // The rest of the file is the user's, and may hold keys.
  const files = change.map((file) => ({ ...file, content: file.content && edit.add('') }));
  return {
    files,
    isWhole: home.stateOf(edit).isWhole,
    isRecorded: connectedFolders(host).includes(mainFolder),
  };
}

/** A file that another host shares, or is linked to one of its own, keeps Telar's part while that host is connected. */
function ownEdits(project: ProjectFiles, adapter: Adapter, edits: FileEdit[]): FileEdit[] {
  const inUse = Object.values(adapters)
    .filter((other) => other !== adapter && isIn(project, other))
    .flatMap(({ files }) => files.map((edit) => project.nameOf(edit)));
  return edits.filter((edit) => !inUse.includes(project.nameOf(edit)));
}

function isIn(project: ProjectFiles, { files: [hookFile] }: Adapter): boolean {
  return project.stateOf(hookFile).isPresent;
}

export function installCommand(commandFile: string, dryRun?: boolean): Output<'command.install'> {
  const files = new ProjectFiles(launcherFolder(), dryRun);
  const [main, ...others] = launchers(commandFile);
  for (const other of others) files.add(other);
  const { path, change, problem } = files.add(main);
  return { path, change, problem, onPath: isOnPath() };
}

export function isOnPath(): boolean {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.some((folder) => folder === launcherFolder() || kindOf(join(folder, 'telar')) === 'file');
}
