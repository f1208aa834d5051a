import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { realPath } from '#core/kernel/disk/checkout.ts';
import { statOf } from '#core/kernel/disk/user-file.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import { readDocument } from './files.ts';
import type { Warn } from './warnings.ts';

export interface Tracker {
  name: string;
  /** Matches a line that sends agents to it. */
  order: RegExp;
}

export const beads: Tracker = {
  name: 'beads',
  order: /(?<![\w./-])bd(?![\w/-]|\.\w)|\b[Uu]ses?\W+[Bb]eads\b/,
};
export const backlog: Tracker = {
  name: 'Backlog.md',
  order: /\bbacklog (?:task|draft|search|board)\b|backlog:\/\/|\bBacklog\.md (?:MCP|CLI)\b/,
};

const instructionFiles = [
  'AGENTS.md',
  'AGENTS.override.md',
  'CLAUDE.md',
  'CLAUDE.local.md',
  'GEMINI.md',
  '.cursorrules',
  '.claude/CLAUDE.md',
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.github/copilot-instructions.md',
];
const ruleFolders = ['.claude/rules', '.cursor/rules'];
const rangesShown = 12;

/** Agents that are still sent to the old tracker would split the backlog in two. */
export async function pointAtOldInstructions(
  tracker: Tracker,
  path: string,
  projectFolder: string | undefined,
  warn: Warn,
): Promise<void> {
  const folder = (await statOf(path))?.isFile() ? dirname(path) : path;
  const sourceProject = folder.replace(/[\\/](\.beads([\\/]backup)?|\.?backlog)[\\/]?$/, '');
  const read = new Set<string>();
  for (const root of new Set([projectFolder ?? sourceProject, sourceProject])) {
    for (const file of await instructionsIn(root)) {
      if (!(await statOf(file)) || read.has(realPath(file))) continue;
      read.add(realPath(file));
      const lines = (await readDocument(file, file, warn))?.split('\n') ?? [];
      const numbers = lines.flatMap((line, index) => (tracker.order.test(line) ? index + 1 : []));
      if (numbers.length === 0) continue;
      warn(say('imports.oldInstructions', { file, tracker: tracker.name, lines: describeLines(numbers) }));
    }
  }
}

async function instructionsIn(root: string): Promise<string[]> {
  const files = instructionFiles.map((name) => join(root, name));
  for (const folder of ruleFolders) {
    const names = await readdir(join(root, folder)).catch((): string[] => []);
    files.push(...names.filter((name) => /\.mdc?$/.test(name)).map((name) => join(root, folder, name)));
  }
  return files;
}

function describeLines(numbers: number[]): Message {
  const ranges: [first: number, last: number][] = [];
  for (const number of numbers) {
    const range = ranges.at(-1);
    if (range?.[1] === number - 1) range[1] = number;
    else ranges.push([number, number]);
  }
  const shown = ranges
    .slice(0, rangesShown)
    .map(([first, last]) => (first === last ? first : `${first}-${last}`));
  const more = ranges.length > rangesShown ? say('imports.upTo', { last: numbers.at(-1) ?? 0 }) : '';
  return say(numbers.length === 1 ? 'imports.onLine' : 'imports.onLines', { shown, more });
}
