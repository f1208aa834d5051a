import { homedir } from 'node:os';
import { shellWord } from '#shared/shell-words.ts';
import { hookShortcut } from './hook-shortcut.ts';

export const signature = '# Written by `telar setup`.';

/** The launcher in one language. It starts the built command with the runtime that wrote it. */
export interface LauncherForm {
  name: string;
  /** A path, as the script spells it. */
  quoted(path: string): string;
  /** Names the loom for a caller that names none. */
  homeLine(home: string): string;
  lines(runtime: string, commandFile: string, homeLine: string | undefined): (string | undefined)[];
  lineEnd: string;
}

const asNode = process.versions.electron && 'ELECTRON_RUN_AS_NODE=1';

export const shellScript: LauncherForm = {
  name: 'telar',
  quoted: shellWord,
  homeLine: (home) => `[ -n "$TELAR_HOME" ] || export TELAR_HOME=${shellWord(home)}`,
  lines(runtime, commandFile, homeLine) {
    const command = `${runtime} ${commandFile} "$@"`;
    return [
      '#!/bin/sh',
      signature,
      homeLine,
      asNode && `export ${asNode}`,
      hookShortcut(command),
      `exec ${command}`,
    ];
  },
  lineEnd: '\n',
};

/** cmd reads a script in the console's code page, so the user's name, which may not fit that, is left to a variable. */
function inBatch(path: string): string {
  const isAtHome = path.startsWith(`${homedir()}\\`);
  const rest = path.slice(isAtHome ? homedir().length : 0).replaceAll('%', '%%');
  return isAtHome ? `%USERPROFILE%${rest}` : rest;
}

export const batchScript: LauncherForm = {
  name: 'telar.cmd',
  quoted: (path) => `"${inBatch(path)}"`,
  homeLine: (home) => `@if not defined TELAR_HOME set "TELAR_HOME=${inBatch(home)}"`,
  lines: (runtime, commandFile, homeLine) => [
    `@rem ${signature}`,
    '@setlocal DisableDelayedExpansion',
    homeLine,
    asNode && `@set ${asNode}`,
    `@${runtime} ${commandFile} %*`,
  ],
  lineEnd: '\r\n',
};

/** For a system with neither sh nor cmd. */
export const nodeScript: LauncherForm = {
  name: 'telar',
  quoted: (path) => JSON.stringify(path),
  homeLine: (home) => `process.env.TELAR_HOME ||= ${JSON.stringify(home)};`,
  lines: (runtime, commandFile, homeLine) => [
    ['#!/usr/bin/env -S', asNode, runtime].filter(Boolean).join(' '),
    `// ${signature}`,
    homeLine,
    `require(${commandFile});`,
  ],
  lineEnd: '\n',
};

export function scriptIn(
  form: LauncherForm,
  runtime: string,
  commandFile: string,
  homeLine?: string,
): string {
  const lines = form.lines(form.quoted(runtime), form.quoted(commandFile), homeLine);
  return lines.flatMap((line) => (line ? line + form.lineEnd : [])).join('');
}
