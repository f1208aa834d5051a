import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readText } from '#core/kernel/disk/checkout.ts';
import { shellWord } from '#shared/shell-words.ts';
import type { FileEdit } from './edits.ts';
import { hookShortcut } from './hook-shortcut.ts';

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

const launcherFile = (): string => join(launcherFolder(), 'telar');

function launcherScript(commandFile: string, homeLine: string | undefined): string {
  const asNode = process.versions.electron && 'export ELECTRON_RUN_AS_NODE=1';
  const command = `${shellWord(process.execPath)} ${shellWord(commandFile)} "$@"`;
  return ['#!/bin/sh', signature, homeLine, asNode, hookShortcut(command), `exec ${command}\n`]
    .filter(Boolean)
    .join('\n');
}

/** It serves every project, so removing Telar from one leaves it. One that an installer put there stays too. */
export function launcher(commandFile: string): FileEdit {
  const { TELAR_HOME } = process.env;
  const homeLine = TELAR_HOME && `[ -n "$TELAR_HOME" ] || export TELAR_HOME=${shellWord(TELAR_HOME)}`;
  return {
    path: launcherFile(),
    add: (text) => (text === '' || text.includes(signature) ? launcherScript(commandFile, homeLine) : text),
    remove: (text) => text,
  };
}

/** An upgrade may move Telar, or its Node. A launcher that no longer runs is then pointed at this copy. */
export async function mendLauncher(commandFile: string): Promise<void> {
  const script = readText(launcherFile());
  if (!script?.includes(signature)) return;
  const homeLine = script.split('\n').find((line) => line.includes('TELAR_HOME='));
  await promisify(execFile)('sh', [launcherFile(), '--version']).catch(() =>
    writeFile(launcherFile(), launcherScript(commandFile, homeLine)),
  );
}
