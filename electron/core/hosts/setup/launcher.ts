import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readText } from '#core/kernel/disk/checkout.ts';
import { shellWord } from '#shared/shell-words.ts';
import type { FileEdit } from './edits.ts';
import { hookShortcut } from './hook-shortcut.ts';

export const launcherFolder = (): string => join(homedir(), '.local', 'bin');

const signature = '# Written by `telar setup`.';
const launcherFile = (): string => join(launcherFolder(), 'telar');

function launcherScript(commandFile: string, homeLine: string | undefined): string {
  const asNode = process.versions.electron && 'export ELECTRON_RUN_AS_NODE=1';
  const command = `${shellWord(process.execPath)} ${shellWord(commandFile)} "$@"`;
  return ['#!/bin/sh', signature, homeLine, asNode, hookShortcut(command), `exec ${command}\n`]
    .filter(Boolean)
    .join('\n');
}

function batchScript(commandFile: string): string {
  const literal = (path: string): string => path.replaceAll('%', '%%');
  const { TELAR_HOME } = process.env;
  return [
    `@rem ${signature}`,
    '@setlocal',
    TELAR_HOME && `@if not defined TELAR_HOME set "TELAR_HOME=${literal(TELAR_HOME)}"`,
    process.versions.electron && '@set ELECTRON_RUN_AS_NODE=1',
    `@"${literal(process.execPath)}" "${literal(commandFile)}" %*\r\n`,
  ]
    .filter(Boolean)
    .join('\r\n');
}

/** It serves every project, so removing Telar from one leaves it. One that an installer put there stays too. */
function keptFile(path: string, script: string): FileEdit {
  return {
    path,
    add: (text) => (text === '' || text.includes(signature) ? script : text),
    remove: (text) => text,
  };
}

/** Windows gets both, since a host there runs its hooks in Git Bash if it finds that, and else in PowerShell. */
export function launchers(commandFile: string): [FileEdit, ...FileEdit[]] {
  const { TELAR_HOME } = process.env;
  const homeLine = TELAR_HOME && `[ -n "$TELAR_HOME" ] || export TELAR_HOME=${shellWord(TELAR_HOME)}`;
  const posix = keptFile(launcherFile(), launcherScript(commandFile, homeLine));
  return process.platform === 'win32'
    ? [keptFile(`${launcherFile()}.cmd`, batchScript(commandFile)), posix]
    : [posix];
}

/** An upgrade may move Telar or its Node, or change the script. A launcher that runs another copy is left alone. */
export async function mendLauncher(commandFile: string): Promise<void> {
  const script = readText(launcherFile());
  if (!script?.includes(signature)) return;
  const homeLine = script.split('\n').find((line) => line.includes('TELAR_HOME='));
  const current = launcherScript(commandFile, homeLine);
  if (current === script) return;
  const write = (): Promise<void> => writeFile(launcherFile(), current);
  if (script.endsWith(current.slice(current.lastIndexOf('\nexec ')))) return write();
  await promisify(execFile)('sh', [launcherFile(), '--version']).catch(write);
}
