import { existsSync } from 'node:fs';

export const isWindows = process.platform === 'win32';

/** On Windows it is never counted on: even with Git Bash installed, `sh` is seldom on the PATH. */
export const hasPosixShell = !isWindows && existsSync('/bin/sh');

/** The program and arguments with which a host on this machine runs a hook's command. */
export function inSystemShell(command: string): [program: string, args: string[]] {
  if (hasPosixShell) return ['sh', ['-c', command]];
  return [isWindows ? 'powershell' : 'pwsh', ['-NoProfile', '-NonInteractive', '-Command', command]];
}
