import type { Input } from '../operations/index.ts';
import { shellWord } from '../shell-words.ts';

export type CheckInput = Input<'guard.check'>;
type ToolInput = Record<string, unknown>;

/** Planning, talking and looking at the host's own state touch nothing. A subagent's calls are hooked in turn. */
const harmless = new Set(
  `Agent Task TodoWrite TodoRead TaskCreate TaskGet TaskUpdate TaskList TaskOutput TaskStop BashOutput KillShell
  AskUserQuestion EnterPlanMode ExitPlanMode Skill ToolSearch SendMessage WebSearch LSP ListMcpResourcesTool
  ReadMcpResourceTool CronList update_plan request_user_input spawn_agent send_input wait_agent close_agent
  web_search tool_search list_mcp_resources list_mcp_resource_templates read_mcp_resource`.split(/\s+/),
);

const kinds: [tools: string[], ask: (input: ToolInput, userHome: string) => CheckInput | undefined][] = [
  [
    ['Bash', 'PowerShell', 'Monitor', 'shell', 'shell_command', 'local_shell', 'exec_command'],
    commandQuestion,
  ],
  [['Write', 'Edit', 'MultiEdit', 'NotebookEdit'], writeQuestion],
  [['apply_patch'], patchQuestion],
  [['Read', 'NotebookRead', 'view_image'], (input) => ({ path: pathIn(input), access: 'read' })],
  [['Glob', 'LS'], (input) => ({ path: firstText(input, 'path') ?? '.', access: 'read' })],
  [['Grep'], searchQuestion],
  [['WebFetch'], (input) => ({ url: requireText(input, 'url') })],
];

/** What the guard must allow for a tool call to go ahead. It throws for input that it cannot make out. */
export function questionFor(tool: string, input: ToolInput, userHome: string): CheckInput | undefined {
  if (harmless.has(tool)) return undefined;
  const ask = kinds.find(([tools]) => tools.includes(tool))?.[1];
  return ask ? ask(input, userHome) : { tool, args: input };
}

function commandQuestion(input: ToolInput): CheckInput {
  const command = Array.isArray(input.command)
    ? input.command.map((word) => shellWord(String(word))).join(' ')
    : requireText(input, 'command', 'cmd');
  return { command, cwd: firstText(input, 'workdir') };
}

function writeQuestion(input: ToolInput, userHome: string): CheckInput | undefined {
  const path = pathIn(input);
  // Plan mode keeps its plan in a file.
  const isPlan =
    path.startsWith(userHome) && /^[\\/]\.claude[\\/]plans[\\/][^\\/]+$/.test(path.slice(userHome.length));
  return isPlan ? undefined : { path };
}

function patchQuestion(input: ToolInput): CheckInput {
  const patch = requireText(input, 'command', 'input', 'patch');
  const headers = patch.matchAll(/^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
  const paths = new Set([...headers].map(([, path = '']) => path.trim()));
  if (paths.size === 0) throw new Error('the patch names no file');
  return { paths: [...paths] };
}

/** The tool is ripgrep, so it is judged as ripgrep. */
function searchQuestion(input: ToolInput): CheckInput {
  const glob = firstText(input, 'glob');
  const words = [
    'rg',
    ...(glob ? ['--glob', glob] : []),
    '-e',
    'pattern',
    '--',
    firstText(input, 'path') ?? '.',
  ];
  return { command: words.map(shellWord).join(' ') };
}

function pathIn(input: ToolInput): string {
  return requireText(input, 'file_path', 'notebook_path', 'path');
}

function firstText(input: ToolInput, ...names: string[]): string | undefined {
  return names
    .map((name) => input[name])
    .find((value): value is string => typeof value === 'string' && value !== '');
}

function requireText(input: ToolInput, ...names: string[]): string {
  const text = firstText(input, ...names);
  if (text === undefined) throw new Error(`the tool's input has no ${names[0]}`);
  return text;
}
