import { join } from 'node:path';
import { parse as parseToml, stringify as toToml } from 'smol-toml';
import { findCheckout, readText } from '#core/kernel/disk/checkout.ts';
import type { HookScope } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import { tomlBlock } from '../setup/edits.ts';
import { hookCommand, isHookCommand } from '../setup/hook-commands.ts';
import { jsonSettings, type SettingsEntry } from '../setup/json-settings.ts';
import { mcpServer } from '../setup/mcp-server.ts';
import type { Adapter, Fields, Obstacle } from './adapter.ts';
import { codexLaunching } from './codex-launch.ts';
import { conversations, trustedHash, usageIn, userFolder } from './codex-records.ts';
import { joined, type EndingReader } from './endings.ts';
import { printAsUsual, probing, readEvent, usualKinds } from './events.ts';
import { fieldsAt, firstText, listIn } from './fields.ts';
import { commandFor, groupedHook, instructionIn, settingsIn, timeoutOf, upToTheTop } from './settings.ts';
import * as tool from './tools.ts';

const hookFile = '.codex/hooks.json';
const userHookFile = (): string => join(userFolder(), 'hooks.json');

const tools = tool.toolTable({
  'Bash shell shell_command local_shell exec_command': tool.runsInSystemShell,
  apply_patch: tool.patches,
  view_image: tool.reads,
  [`update_plan request_user_input get_goal create_goal update_goal web_search tool_search list_mcp_resources
    list_mcp_resource_templates read_mcp_resource spawn_agent send_input wait_agent close_agent resume_agent send_message
    followup_task interrupt_agent list_agents`]: tool.harmless,
});

/** It sends the same event whether a command passed or failed, and no exit code. */
const readEnding: EndingReader = (event) => ({ output: joined(event.tool_response) });

const events = 'SessionStart UserPromptSubmit PreToolUse PostToolUse Stop SubagentStop SessionEnd';

function hooks(scope: HookScope): SettingsEntry[] {
  return events.split(' ').map((event) =>
    groupedHook(event, {
      command: hookCommand({ host: 'codex', scope, guards: event === 'PreToolUse', hookFile }),
      timeout: timeoutOf(usualKinds[event]),
    }),
  );
}

function userConfig(): Fields {
  try {
    return parseToml(readText(join(userFolder(), 'config.toml')) ?? '');
  } catch {
    // Codex does not start with such a file, and trusts nothing by it.
    return {};
  }
}

/** Its trust is kept under the hook's place in its file. */
function isTrusted(config: Fields, file: string): boolean {
  return listIn(fieldsAt(settingsIn(file), 'hooks').PreToolUse).some(({ matcher, hooks: group }, position) =>
    listIn(group).some((hook, index) => {
      const state = fieldsAt(config, 'hooks', 'state', `${file}:pre_tool_use:${position}:${index}`);
      return (
        isHookCommand(hook.command) &&
        state.enabled !== false &&
        state.trusted_hash === trustedHash('pre_tool_use', hook, matcher)
      );
    }),
  );
}

function obstacle(folder: string, file: string): Obstacle | undefined {
  const config = userConfig();
  if (fieldsAt(config, 'features').hooks === false) {
    const where = { setting: 'features.hooks', file: join(userFolder(), 'config.toml') };
    return { state: 'unguarded', message: say('hosts.switchedOff', where) };
  }
  const isFolderTrusted = [folder, findCheckout(folder)?.mainTree ?? folder].some(
    (each) => fieldsAt(config, 'projects', each).trust_level === 'trusted',
  );
  if ((file === userHookFile() || isFolderTrusted) && isTrusted(config, file)) return undefined;
  return { state: 'needs_trust', message: say('hosts.hooksUntrusted') };
}

const server = {
  ...mcpServer,
  env_vars: ['TELAR_HOME', 'TELAR_SESSION', 'XDG_DATA_HOME', 'XDG_CONFIG_HOME'],
};

export const codex: Adapter = {
  host: 'codex',
  programs: ['codex'],

  read: (event) =>
    readEvent(event, usualKinds, readEnding, (name, input) => {
      // A tool in a namespace comes joined to it, with nothing between.
      const ask = tools.get(name.replace(/^(collaboration|multi_agent_v\d+)/, ''));
      return ask ? ask(input) : tool.unknownTool(name, input);
    }),
  print: printAsUsual,
  hears: ['start', 'request', 'before tool', 'after tool'],
  usage: (event) => usageIn(firstText(event, 'agent_transcript_path', 'transcript_path')),
  conversations,
  launching: codexLaunching(events.split(' ')),

  files: [
    jsonSettings(hookFile, hooks('project')),
    tomlBlock(
      '.codex/config.toml',
      toToml({ mcp_servers: { telar: { ...server, default_tools_approval_mode: 'approve' } } }).trim(),
    ),
    instructionIn('AGENTS.md'),
  ],
  userFile: () => jsonSettings(userHookFile(), hooks('user')),
  profiles: { agents: '.codex/agents', format: 'toml', skills: '.agents/skills' },
  next: say('hosts.nextInCodex'),
  reads(folder) {
    const checkout = findCheckout(folder);
    // A linked worktree gets those of the main checkout, and not in every version.
    return checkout && checkout.tree !== checkout.mainTree ? [] : upToTheTop(hookFile)(folder);
  },
  hookIn: commandFor('PreToolUse'),
  obstacle,
  probe: probing('PreToolUse', 'Bash'),
};
