import { homedir } from 'node:os';
import { join } from 'node:path';
import type { HookScope } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import type { FileEdit } from '../setup/edits.ts';
import { hookCommand } from '../setup/hook-commands.ts';
import { jsonSettings, type SettingsEntry } from '../setup/json-settings.ts';
import type { Adapter } from './adapter.ts';
import { claudeTools } from './claude.ts';
import { isFailureEvent, joined, outcomeOf, type EndingReader } from './endings.ts';
import { inputIn, printing, probing, readEvent, refusing, usualKinds, type EventKinds } from './events.ts';
import { firstText } from './fields.ts';
import { commandFor, instructionFile, isOurHook, mcpSettings, timeoutOf } from './settings.ts';
import * as tool from './tools.ts';

const hookFile = '.cursor/hooks.json';

const kinds: EventKinds = {
  sessionStart: 'start',
  beforeSubmitPrompt: 'request',
  preToolUse: 'before tool',
  postToolUse: 'after tool',
  postToolUseFailure: 'after tool',
  preCompact: 'compaction',
  stop: 'stop',
  sessionEnd: 'end',
};

const tools = tool.toolTable({
  Shell: tool.runsInSystemShell,
  'Write StrReplace Delete EditNotebook': tool.writes,
  ApplyPatch: tool.patches,
  'AskQuestion CreatePlan SwitchMode ReadLints SemanticSearch': tool.harmless,
});

const readEnding: EndingReader = (event) => {
  // Its other failures are a timeout and a refused permission.
  if (isFailureEvent(event))
    return {
      outcome: event.failure_type === 'error' && !event.is_interrupt ? 'failed' : 'unknown',
      output: joined(event.error_message),
    };
  const { exitCode, stdout, stderr } = event.tool_name === 'Shell' ? inputIn(event.tool_output) : {};
  return { outcome: outcomeOf(exitCode), output: joined(stdout, stderr) };
};

function hooks(path: string, scope: HookScope): FileEdit {
  const entries = Object.entries(kinds).map(([event, kind]): SettingsEntry => {
    const guards = kind === 'before tool';
    const command = hookCommand({ host: 'cursor', scope, guards, hookFile });
    return {
      within: ['hooks', event],
      value: { command, timeout: timeoutOf(kind), ...(guards && { failClosed: true }) },
      find: (hook) => (isOurHook(hook) ? hook : undefined),
    };
  });
  const version: SettingsEntry = {
    within: [],
    key: 'version',
    name: 'version',
    value: 1,
    find: ({ children: [key, value] = [] }) => (key?.value === 'version' ? value : undefined),
  };
  return jsonSettings(path, [version, ...entries]);
}

export const cursor: Adapter = {
  host: 'cursor',
  programs: ['cursor', 'cursor-agent'],

  sent: (event) => event.cursor_version !== undefined,
  read(event) {
    const usual = {
      ...event,
      ...(event.hook_event_name === 'beforeShellExecution' && {
        hook_event_name: 'preToolUse',
        tool_name: 'Shell',
        tool_input: { command: event.command },
      }),
      session_id: firstText(event, 'conversation_id', 'session_id'),
    };
    return readEvent(
      usual,
      { ...usualKinds, ...kinds, afterFileEdit: 'after tool' },
      readEnding,
      (name, input) => {
        const ask = tools.get(name) ?? claudeTools.get(name);
        return ask ? ask(input) : tool.unknownTool(name, input, /^MCP:(?<name>.+)/);
      },
    );
  },
  print({ refusal, context, sendBack }, kind) {
    if (refusal !== undefined)
      return refusing(refusal, { permission: 'deny', user_message: refusal, agent_message: refusal });
    if (kind === 'before tool') return printing({ permission: 'allow' });
    if (kind === 'request') return printing({ continue: true });
    return printing({ additional_context: context, followup_message: sendBack });
  },
  hears: ['start', 'after tool'],

  files: [
    hooks(hookFile, 'project'),
    mcpSettings('.cursor/mcp.json'),
    instructionFile('.cursor/rules/telar.mdc', '---\nalwaysApply: true\n---\n\n'),
  ],
  userFile: () => hooks(join(homedir(), hookFile), 'user'),
  next: say('hosts.nextInCursor'),
  reads: (folder) => [join(folder, hookFile)],
  hookIn: commandFor('preToolUse'),
  probe: probing('preToolUse', 'Shell'),
};
