import { homedir } from 'node:os';
import { join } from 'node:path';
import { shellWord } from '#shared/shell-words.ts';
import type { FileEdit } from './edits.ts';

// A project's files name no path of this machine. They find Telar through a launcher in a fixed place, which
// only those who ran `telar setup` have.

export const launcherFolder = (): string => join(homedir(), '.local', 'bin');

const findLauncher = 'PATH="$HOME/.local/bin:$PATH"';
const onlyWithTelar = '[ -e "$HOME/.local/bin/telar" ] || exit 0';
const signature = '# Written by `telar setup`.';

export const mcpServer = { command: 'sh', args: ['-c', `${findLauncher}; exec "$@"`, 'sh', 'telar', 'mcp'] };

/** Hosts run a tool when its hook crashes, so before a tool any other failure is turned into a refusal. */
export function hookCommand(host: string, event: string): string {
  const hook = `${onlyWithTelar}; ${findLauncher}; telar hook ${host}`;
  const crashed = `echo "The hook of Telar could not run. Its owner mends it with: telar setup ${host}" >&2`;
  return event === 'PreToolUse' ? `${hook} || { [ $? = 2 ] || ${crashed}; exit 2; }` : hook;
}

export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && /\btelar hook (claude|codex)\b/.test(command);
}

/** It serves every project, so removing Telar from one leaves it. One that an installer put there stays too. */
export function launcher(commandFile: string): FileEdit {
  const { TELAR_HOME } = process.env;
  const script = [
    '#!/bin/sh',
    signature,
    ...(TELAR_HOME ? [`[ -n "$TELAR_HOME" ] || export TELAR_HOME=${shellWord(TELAR_HOME)}`] : []),
    ...(process.versions.electron ? ['export ELECTRON_RUN_AS_NODE=1'] : []),
    `exec ${shellWord(process.execPath)} ${shellWord(commandFile)} "$@"\n`,
  ].join('\n');
  return {
    path: join(launcherFolder(), 'telar'),
    add: (text) => (text === '' || text.includes(signature) ? script : text),
    remove: (text) => text,
  };
}
