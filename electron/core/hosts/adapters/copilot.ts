import { homedir } from 'node:os';
import { join } from 'node:path';
import type { HookScope } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import { ownFile, type FileEdit } from '../setup/edits.ts';
import { posixCommand, powerShellCommand } from '../setup/hook-commands.ts';
import type { Adapter, Fields } from './adapter.ts';
import { claudeTools } from './claude.ts';
import { joined, outcomeOf, type EndingReader } from './endings.ts';
import { printing, probing, readEvent, usualKinds, type EventKinds } from './events.ts';
import { fieldsAt, firstText } from './fields.ts';
import { commandFor, instructionIn, mcpSettings, settingsIn, timeoutOf, upToTheTop } from './settings.ts';
import * as tool from './tools.ts';

const hookFile = '.github/hooks/telar.json';

const kinds: EventKinds = {
  sessionStart: 'start',
  userPromptSubmitted: 'request',
  preToolUse: 'before tool',
  postToolUse: 'after tool',
  postToolUseFailure: 'after tool',
  preCompact: 'compaction',
  agentStop: 'stop',
  sessionEnd: 'end',
};

/** Its own events do not say what they are. The first of these fields that one has tells. */
const tellingFields = {
  toolResult: 'postToolUse',
  error: 'postToolUseFailure',
  toolName: 'preToolUse',
  source: 'sessionStart',
  prompt: 'userPromptSubmitted',
  trigger: 'preCompact',
  stopReason: 'agentStop',
  reason: 'sessionEnd',
};

const tools = tool.toolTable({
  'bash write_bash': tool.runs,
  'powershell write_powershell': tool.runsInPowerShell,
  // In Claude Code's hook files it goes by that host's names, with its own inputs.
  Bash: tool.runsInSystemShell,
  'create edit Edit': (input) => (firstText(input, 'input') ? tool.patches(input) : tool.writes(input)),
  apply_patch: tool.patches,
  view: tool.reads,
  glob: tool.lists,
  'grep rg': tool.searches,
  web_fetch: tool.fetches,
  [`task skill ask_user report_intent update_todo web_search read_bash list_bash stop_bash read_powershell
    list_powershell stop_powershell read_agent list_agents exit_plan_mode`]: tool.harmless,
});

/** Its shell tool succeeds whatever the command does, and ends its text with a line about that. */
const readEnding: EndingReader = (event) => {
  const told = joined(
    fieldsAt(event.toolResult).textResultForLlm,
    fieldsAt(event.tool_result).text_result_for_llm,
    event.error,
  );
  const note = /(?:^|\n)<[^<>\n]* with exit code (-?\d+)>\s*$/.exec(told);
  return { outcome: outcomeOf(note && Number(note[1])), output: told.slice(0, note?.index) };
};

function hooks(path: string, scope: HookScope): FileEdit {
  const entries = Object.entries(kinds).map(([event, kind]) => {
    const hook = { host: 'copilot', scope, guards: kind === 'before tool', hookFile } as const;
    const commands = { bash: posixCommand(hook), powershell: powerShellCommand(hook) };
    return [event, [{ type: 'command', ...commands, timeoutSec: timeoutOf(kind) }]] as const;
  });
  const content = JSON.stringify({ version: 1, hooks: Object.fromEntries(entries) }, undefined, 2);
  return ownFile(path, `${content}\n`, 'telar hook copilot');
}

function inUsualShape(event: Fields): Fields {
  const name = Object.entries(tellingFields).find(([field]) => field in event)?.[1];
  const { sessionId: session_id, toolName: tool_name, toolArgs: tool_input } = event;
  return {
    hook_event_name: name,
    session_id,
    ...(tool_name !== undefined && { tool_name, tool_input }),
    ...event,
  };
}

export const copilot: Adapter = {
  host: 'copilot',
  programs: ['copilot'],

  sent: (event) => typeof event.timestamp === 'string' && event.tool_use_id === undefined,
  read: (event) =>
    readEvent(inUsualShape(event), { ...usualKinds, ...kinds }, readEnding, (name, input) => {
      const ask = tools.get(name) ?? claudeTools.get(name);
      return ask ? ask(input) : tool.unknownTool(name, input, /^(?<server>.+)-(?<name>[^-]+)$/);
    }),
  print({ refusal, context, sendBack }) {
    if (refusal !== undefined)
      return printing({ permissionDecision: 'deny', permissionDecisionReason: refusal });
    if (sendBack !== undefined) return printing({ decision: 'block', reason: sendBack });
    return printing(context === undefined ? undefined : { additionalContext: context });
  },
  hears: ['start', 'after tool'],

  files: [hooks(hookFile, 'project'), mcpSettings('.mcp.json'), instructionIn('AGENTS.md')],
  userFile: () =>
    hooks(join(process.env.COPILOT_HOME || join(homedir(), '.copilot'), 'hooks/telar.json'), 'user'),
  next: say('hosts.nextInCopilot'),
  reads: upToTheTop(hookFile),
  hookIn: commandFor('preToolUse'),
  obstacle(folder) {
    const file = ['settings.json', 'settings.local.json']
      .flatMap((name) => upToTheTop(`.github/copilot/${name}`)(folder))
      .find((each) => settingsIn(each).disableAllHooks === true);
    if (file === undefined) return undefined;
    return { state: 'unguarded', message: say('hosts.switchedOff', { setting: 'disableAllHooks', file }) };
  },
  probe: probing('preToolUse', 'bash'),
};
