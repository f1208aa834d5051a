import { shellWord } from '#shared/shell-words.ts';
import { organisationTools, toolName, toolOperations } from '#shared/tools.ts';
import type { CheckInput, Fields } from './adapter.ts';
import { firstText, requireText } from './fields.ts';

/** What the guard must allow for a tool call to go ahead. It throws for input that it cannot make out. */
export type Asking = (input: Fields) => CheckInput | undefined;

/** Each key lists the names of tools, with blanks between. */
export function toolTable(tools: Record<string, Asking>): ReadonlyMap<string, Asking> {
  return new Map(
    Object.entries(tools).flatMap(([names, ask]) => names.split(/\s+/).map((name) => [name, ask] as const)),
  );
}

/** Planning, talking and looking at the host's own state. A subagent's calls are hooked in turn. */
export const harmless: Asking = () => undefined;

export const runs: Asking = (input) => ({
  command: Array.isArray(input.command)
    ? input.command.map((word) => shellWord(String(word))).join(' ')
    : requireText(input, 'command', 'cmd', 'input'),
  cwd: firstText(input, 'workdir', 'dir_path', 'working_directory'),
});

export const runsInPowerShell: Asking = (input) => ({ ...runs(input), shell: 'powershell' });

/** For a host whose one shell tool is PowerShell on Windows. */
export const runsInSystemShell: Asking = process.platform === 'win32' ? runsInPowerShell : runs;

export function pathIn(input: Fields): string {
  return requireText(input, 'file_path', 'filePath', 'notebook_path', 'path');
}

export const writes: Asking = (input) => ({ path: pathIn(input) });
export const reads: Asking = (input) => ({ path: pathIn(input), access: 'read' });
export const lists: Asking = (input) => ({ path: folderIn(input), access: 'read' });
export const fetches: Asking = (input) => ({ url: requireText(input, 'url') });

export const patches: Asking = (input) => {
  const patch = requireText(input, 'command', 'input', 'patch', 'patchText');
  const headers = patch.matchAll(/^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
  const paths = new Set([...headers].map(([, path = '']) => path.trim()));
  if (paths.size === 0) throw new Error('the patch names no file');
  return { paths: [...paths] };
};

/** Every host's search is ripgrep, so it is judged as ripgrep. Some ignore case without being asked. */
export const searches: Asking = (input) => {
  const glob = firstText(input, 'glob', 'include', 'include_pattern');
  const words = [
    'rg',
    '--ignore-case',
    ...(input.multiline ? ['--multiline'] : []),
    ...(glob ? ['--glob', glob] : []),
    '-e',
    firstText(input, 'pattern') ?? '.',
    '--',
    folderIn(input),
  ];
  return { command: words.map(shellWord).join(' ') };
};

function folderIn(input: Fields): string {
  return firstText(input, 'path', 'dir_path') ?? '.';
}

const ownTools = new Set([...toolOperations, ...organisationTools].map(toolName));

/**
 * A tool that no adapter knows is put to the guard as another server's. Hosts join a server's name to its tool's each
 * in their own way, which `joined` takes apart.
 */
export function unknownTool(tool: string, args: Fields, joined?: RegExp): CheckInput {
  const { server, name = '' } = joined?.exec(tool)?.groups ?? {};
  const known = server ?? (ownTools.has(name) ? 'telar' : 'unnamed');
  return { tool: name === '' ? tool : `mcp__${known}__${name}`, args };
}
