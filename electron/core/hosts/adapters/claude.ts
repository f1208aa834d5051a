import { homedir } from 'node:os';
import { basename, join, relative } from 'node:path';
import type { HookScope } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import { hookCommand } from '../setup/hook-commands.ts';
import { jsonSettings, type SettingsEntry } from '../setup/json-settings.ts';
import type { Adapter, Conversation } from './adapter.ts';
import { claudeLaunching } from './claude-launch.ts';
import { transcriptIn, usageIn } from './claude-usage.ts';
import { isFailureEvent, joined, type EndingReader } from './endings.ts';
import { printAsUsual, probing, readEvent, refusing, usualKinds } from './events.ts';
import { fieldsAt, firstText } from './fields.ts';
import { firstLineIn, recordsBelow } from './records.ts';
import {
  commandFor,
  groupedHook,
  instructionFile,
  mcpSettings,
  settingsIn,
  timeoutOf,
  upToTheTop,
} from './settings.ts';
import * as tool from './tools.ts';

const hookFile = '.claude/settings.json';
const userFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');

/** It keeps its plans and its memory in files, which it writes with its ordinary tools. */
function isOwnNote(path: string): boolean {
  return /^(plans|projects[\\/][^\\/]+[\\/]memory)[\\/].+\.md$/.test(relative(userFolder(), path));
}

export const claudeTools = tool.toolTable({
  'Bash Monitor': tool.runs,
  PowerShell: tool.runsInPowerShell,
  'Write Edit MultiEdit NotebookEdit': (input) =>
    isOwnNote(tool.pathIn(input)) ? undefined : tool.writes(input),
  'Read NotebookRead': tool.reads,
  'Glob LS': tool.lists,
  Grep: tool.searches,
  WebFetch: tool.fetches,
  ExitWorktree: (input) => (input.action === 'keep' ? undefined : tool.unknownTool('ExitWorktree', input)),
  [`Agent Task TodoWrite TodoRead TaskCreate TaskGet TaskUpdate TaskList TaskOutput TaskStop BashOutput KillShell
    AskUserQuestion EnterPlanMode ExitPlanMode Skill ToolSearch SendMessage WebSearch LSP ListMcpResourcesTool
    ReadMcpResourceTool CronCreate CronList CronDelete ScheduleWakeup ListAgents ReportFindings`]:
    tool.harmless,
});

/** It tells no exit code, but has an event of its own for a failure. */
const readEnding: EndingReader = (event) => {
  if (isFailureEvent(event))
    return { outcome: event.is_interrupt ? 'unknown' : 'failed', output: joined(event.error) };
  const { stdout, stderr, interrupted, backgroundTaskId, returnCodeInterpretation } = fieldsAt(
    event.tool_response,
  );
  const goesOn =
    backgroundTaskId || fieldsAt(event.tool_input).run_in_background || event.tool_name === 'Monitor';
  // It excuses some exit codes, such as that of a `diff` which found a difference.
  const isUnclear = goesOn || interrupted || returnCodeInterpretation;
  return { outcome: isUnclear ? 'unknown' : 'passed', output: joined(stdout, stderr) };
};

const events =
  'SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop SubagentStop SessionEnd';

function hooks(scope: HookScope): SettingsEntry[] {
  return events.split(' ').map((event) => {
    const guards = event === 'PreToolUse';
    const command = hookCommand({ host: 'claude', scope, guards, hookFile });
    // This covers what the shell cannot: a hook that times out.
    const onFailure = guards ? { onFailure: 'block' } : {};
    return groupedHook(event, { command, timeout: timeoutOf(usualKinds[event]), ...onFailure });
  });
}

/** Bookkeeping should cost no clicks. `telar run` is not here, because it runs any command. */
const permissions = [
  'mcp__telar',
  ...['work', 'context', 'node', 'approval'].map((noun) => `Bash(telar ${noun}:*)`),
].map((permission): SettingsEntry => ({
  within: ['permissions', 'allow'],
  name: permission,
  value: permission,
  find: (member) => (member.value === permission ? member : undefined),
}));

async function conversations(since: number): Promise<Conversation[]> {
  const found: Conversation[] = [];
  for (const { file, activeAt } of await recordsBelow(join(userFolder(), 'projects'), 1, since)) {
    const first = await firstLineIn(file, /"type":"user"/);
    const folder = firstText(first, 'cwd');
    const request = firstText(fieldsAt(first.message), 'content');
    if (folder) found.push({ session: basename(file, '.jsonl'), folder, request, activeAt });
  }
  return found;
}

export const claude: Adapter = {
  host: 'claude',
  programs: ['claude'],

  read: (event) =>
    readEvent(event, usualKinds, readEnding, (name, input) => {
      const ask = claudeTools.get(name);
      return ask ? ask(input) : tool.unknownTool(name, input);
    }),
  print(answer, kind, event) {
    if (answer.refusal === undefined) return printAsUsual(answer, kind, event);
    // Without this, it shows the model the hook's whole command line before the reason.
    const decision = { permissionDecision: 'deny', permissionDecisionReason: answer.refusal };
    return refusing(answer.refusal, { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } });
  },
  hears: ['start', 'request', 'before tool', 'after tool'],
  shellSetupVariable: 'CLAUDE_ENV_FILE',
  async usage(event) {
    const transcript = firstText(event, 'transcript_path');
    const ofSubagent = firstText(event, 'agent_transcript_path');
    if (ofSubagent !== undefined) return (await transcriptIn(ofSubagent)).replies;
    return transcript === undefined ? [] : usageIn(transcript);
  },
  conversations,
  launching: claudeLaunching(userFolder, events.split(' ')),

  files: [
    jsonSettings(hookFile, [...hooks('project'), ...permissions]),
    mcpSettings('.mcp.json'),
    // Not CLAUDE.md: creating that would stop Claude Code from loading the project's AGENTS.md.
    instructionFile('.claude/rules/telar.md'),
  ],
  userFile: () => jsonSettings(join(userFolder(), 'settings.json'), hooks('user')),
  profiles: { agents: '.claude/agents', format: 'md', skills: '.claude/skills' },
  next: say('hosts.nextInClaude'),
  reads: (folder) => [join(folder, hookFile)],
  hookIn: commandFor('PreToolUse'),
  obstacle(folder) {
    if (process.env.CLAUDE_CODE_SIMPLE === '1')
      return { state: 'unguarded', message: say('hosts.skippedByVariable', { name: 'CLAUDE_CODE_SIMPLE' }) };
    const file = [
      ...upToTheTop('.claude/settings.local.json')(folder),
      join(folder, hookFile),
      join(userFolder(), 'settings.json'),
    ].find((each) => settingsIn(each).disableAllHooks !== undefined);
    if (file === undefined || settingsIn(file).disableAllHooks !== true) return undefined;
    return { state: 'unguarded', message: say('hosts.switchedOff', { setting: 'disableAllHooks', file }) };
  },
  probe: probing('PreToolUse', 'Bash'),
};
