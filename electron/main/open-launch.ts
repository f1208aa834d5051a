import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import type { Opener, Requests } from '#shared/bridge.ts';
import { unwrap } from '#shared/errors.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import type { CoreSupervisor } from './core-supervisor.ts';

type Command = string[];

/** Each runs the words that follow as a program and its arguments. */
const terminals: Command[] = [
  ['xdg-terminal-exec'],
  ['gnome-terminal', '--'],
  ['ptyxis', '--'],
  ['konsole', '-e'],
  ['xfce4-terminal', '-x'],
  ['kitty'],
  ['alacritty', '-e'],
  ['foot'],
  ['x-terminal-emulator', '-e'],
];

const editors = ['code', 'cursor', 'zed', 'codium', 'subl', 'idea'];

/** Terminal.app takes no arguments for a program, so AppleScript quotes each one. The first is the folder. */
const inTerminalApp = `on run given
  set typed to "cd " & quoted form of item 1 of given & " &&"
  repeat with each in rest of given
    set typed to typed & " " & quoted form of (each as text)
  end repeat
  tell application "Terminal"
    activate
    do script typed
  end tell
end run`;

/** A host is often on the PATH of the owner's shell alone. The script is fixed, and the command is its arguments. */
function withOwnersPath(command: Command): Command {
  const { SHELL: shell = '' } = process.env;
  return /^(ba|z)sh$/.test(basename(shell)) ? [shell, '-ilc', 'exec "$@"', 'telar', ...command] : command;
}

function candidates({ folder, takeOver, endedAt }: Launch, opener: Opener): Command[] {
  const onMac = process.platform === 'darwin';
  if (opener === 'editor') {
    // An app that was opened from the Dock lacks these on its PATH.
    const places = onMac ? ['', '/usr/local/bin/', '/opt/homebrew/bin/'] : [''];
    return editors.flatMap((editor) => places.map((place) => [place + editor, folder]));
  }
  if (takeOver === undefined || endedAt === undefined) return [];
  return onMac
    ? [['osascript', '-e', inTerminalApp, folder, ...takeOver]]
    : terminals.map((terminal) => [...terminal, ...withOwnersPath(takeOver)]);
}

async function starts([program = '', ...args]: Command, cwd: string): Promise<boolean> {
  const child = spawn(program, args, { cwd, detached: true, stdio: 'ignore' });
  child.unref();
  return once(child, 'spawn').then(
    () => true,
    () => false,
  );
}

/** The page names only the launch. Its folder and its command come from the core, which checks the token. */
export async function openLaunch(
  core: CoreSupervisor,
  { id, opener, bearer }: Parameters<Requests['openLaunch']>[0],
): Promise<boolean> {
  const launch = unwrap(await core.call({ operation: 'launch.get', input: { id }, bearer })) as Launch;
  for (const command of candidates(launch, opener)) if (await starts(command, launch.folder)) return true;
  return false;
}
