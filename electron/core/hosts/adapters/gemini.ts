import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { foldersUpFrom, readText, realPath } from '#core/kernel/disk/checkout.ts';
import type { HookScope } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import { shellWord } from '#shared/shell-words.ts';
import { second } from '#shared/time.ts';
import { hookCommand } from '../setup/hook-commands.ts';
import { jsonSettings, type SettingsEntry } from '../setup/json-settings.ts';
import type { Adapter, Conversation, Fields, Obstacle } from './adapter.ts';
import { joined, type EndingReader } from './endings.ts';
import { printAsUsual, printing, probing, readEvent, type EventKinds } from './events.ts';
import { amount, fieldsAt, firstText, requireText } from './fields.ts';
import { geminiLaunching } from './gemini-launch.ts';
import { firstLineIn, linesIn, recordsBelow, timeOf } from './records.ts';
import { commandFor, groupedHook, instructionIn, settingsIn, timeoutOf, usualServer } from './settings.ts';
import * as tool from './tools.ts';

const hookFile = '.gemini/settings.json';
const userFolder = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');
const userSettings = (): string => join(userFolder(), 'settings.json');

const kinds: EventKinds = {
  SessionStart: 'start',
  BeforeAgent: 'request',
  BeforeTool: 'before tool',
  AfterTool: 'after tool',
  AfterAgent: 'stop',
  SessionEnd: 'end',
  // It comes before every turn, whether or not anything is then compressed.
  PreCompress: 'ignored',
  Notification: 'ignored',
};

/** It keeps its plans and its memory in files, which it writes with its ordinary tools. */
function isOwnNote(path: string): boolean {
  return /^tmp[\\/].*[\\/](plans|memory)[\\/].+\.md$/.test(relative(userFolder(), path));
}

const tools = tool.toolTable({
  run_shell_command: tool.runsInSystemShell,
  'write_file replace': (input) => (isOwnNote(tool.pathIn(input)) ? undefined : tool.writes(input)),
  read_file: tool.reads,
  read_many_files({ include }) {
    const globs = [include].flat().map((glob) => `--glob ${shellWord(String(glob))}`);
    return { command: `rg --hidden ${globs.join(' ')} -e . .` };
  },
  'glob list_directory': tool.lists,
  'grep_search search_file_content': tool.searches,
  web_fetch(input) {
    const urls = requireText(input, 'prompt', 'url').match(/https?:\/\/\S+/g) ?? [];
    return urls.length === 0 ? undefined : { command: `curl ${urls.map(shellWord).join(' ')}` };
  },
  [`update_topic write_todos ask_user enter_plan_mode exit_plan_mode invoke_agent activate_skill save_memory
    google_web_search list_background_processes read_background_output get_internal_docs complete_task`]:
    tool.harmless,
});

/** The last lines of what the model is told name an exit code only if it is not 0. */
const readEnding: EndingReader = (event) => {
  const { llmContent, error } = fieldsAt(event.tool_response);
  const told = joined(llmContent).replace(/^<untrusted_context>\s*|\s*<\/untrusted_context>$/g, '');
  const lines = told.split('\n');
  const end =
    lines.findLastIndex((line) => !/^(Exit Code|Signal|Background PIDs|Process Group PGID): /.test(line)) + 1;
  const notes = lines.slice(end).join('\n');
  const output = lines
    .slice(0, end)
    .join('\n')
    .replace(/^Output: (\(empty\)$)?/, '');
  if (/^Exit Code: -?[1-9]/m.test(notes)) return { outcome: 'failed', output };
  const ranToItsEnd =
    told.startsWith('Output: ') && notes.includes('PGID') && !/Signal|Exit Code: \D/.test(notes) && !error;
  return { outcome: ranToItsEnd ? 'passed' : 'unknown', output };
};

function hooks(scope: HookScope): SettingsEntry[] {
  return Object.entries(kinds)
    .filter(([, kind]) => kind !== 'ignored')
    .map(([event, kind]) => {
      const command = hookCommand({ host: 'gemini', scope, guards: kind === 'before tool', hookFile });
      const hook = { name: `telar-${scope}`, command, timeout: timeoutOf(kind) * second };
      return groupedHook(event, hook, kind.endsWith('tool') ? { matcher: '.*' } : {});
    });
}

/** The chats of its subagents lie beside its own, in a folder that is named for the session. */
async function usageOf(event: Fields): Promise<ReplyUsage[]> {
  const [chat, session] = [firstText(event, 'transcript_path'), firstText(event, 'session_id')];
  if (chat === undefined) return [];
  const subagents = session === undefined ? [] : await recordsBelow(join(dirname(chat), session), 0, 0);
  return (await Promise.all([chat, ...subagents.map(({ file }) => file)].map(usageIn))).flat();
}

/** A chat's file is named for the start of its session's id. */
async function usageOfConversation(session_id: string, since: number): Promise<ReplyUsage[]> {
  const chats = (await recordsBelow(join(userFolder(), 'tmp'), 2, since)).filter(({ file }) =>
    file.includes(session_id.slice(0, 8)),
  );
  return (await Promise.all(chats.map(({ file }) => usageOf({ session_id, transcript_path: file })))).flat();
}

async function usageIn(chat: string): Promise<ReplyUsage[]> {
  // A reply is written again each time that it gains something.
  const replies = new Map<string, ReplyUsage>();
  for await (const line of linesIn(chat, /"tokens"/)) {
    const [id, tokens] = [firstText(line, 'id'), fieldsAt(line.tokens)];
    if (id === undefined || line.type !== 'gemini') continue;
    replies.set(id, {
      id,
      at: timeOf(line),
      model: firstText(line, 'model'),
      input: amount(amount(tokens.input) - amount(tokens.cached)) + amount(tokens.tool),
      cacheRead: amount(tokens.cached),
      cacheWrite: 0,
      output: amount(tokens.output) + amount(tokens.thoughts),
    });
  }
  return [...replies.values()];
}

async function conversations(since: number): Promise<Conversation[]> {
  const found: Conversation[] = [];
  for (const { file, activeAt } of await recordsBelow(join(userFolder(), 'tmp'), 2, since)) {
    const origin = await firstLineIn(file, /"sessionId"/);
    const session = origin.kind === 'subagent' ? undefined : firstText(origin, 'sessionId');
    const folder = readText(join(dirname(dirname(file)), '.project_root'))?.trim();
    if (session && folder) found.push({ session, folder, activeAt });
  }
  return found;
}

/** The rule for the nearest folder decides. */
function isTrusted(folder: string): boolean {
  if (process.env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return true;
  if (fieldsAt(settingsIn(userSettings()), 'security', 'folderTrust').enabled === false) return true;
  const rules = Object.entries(settingsIn(join(userFolder(), 'trustedFolders.json'))).map(
    ([path, rule]) =>
      [realPath(rule === 'TRUST_PARENT' ? dirname(path) : path), rule !== 'DO_NOT_TRUST'] as const,
  );
  const [nearest] = foldersUpFrom(folder).flatMap((each) => rules.filter(([path]) => path === each));
  return nearest?.[1] ?? false;
}

function obstacle(folder: string): Obstacle | undefined {
  if (!isTrusted(folder)) return { state: 'needs_trust', message: say('hosts.folderUntrusted') };
  const file = [join(folder, hookFile), userSettings()].find((each) => {
    const { enabled, disabled } = fieldsAt(settingsIn(each), 'hooksConfig');
    return enabled === false || /\btelar\b/.test(JSON.stringify(disabled ?? []));
  });
  if (file === undefined) return undefined;
  return { state: 'unguarded', message: say('hosts.switchedOff', { setting: 'hooksConfig', file }) };
}

export const gemini: Adapter = {
  host: 'gemini',
  programs: ['gemini'],

  read: (event) =>
    readEvent(event, kinds, readEnding, (name, input) => {
      const ask = tools.get(name);
      return ask ? ask(input) : tool.unknownTool(name, input, /^mcp_(?<server>[^_]+)_(?<name>.+)/);
    }),
  print(answer, kind, event) {
    // It shows the model the reason of every hook that refuses.
    if (answer.isEcho && answer.refusal !== undefined) return printing({ decision: 'deny' });
    if (answer.sendBack !== undefined) return printing({ decision: 'deny', reason: answer.sendBack });
    return printAsUsual(answer, kind, event);
  },
  hears: ['start', 'request', 'after tool'],
  usage: usageOf,
  conversations,
  launching: geminiLaunching(kinds, usageOfConversation),

  files: [jsonSettings(hookFile, [...hooks('project'), usualServer]), instructionIn('GEMINI.md')],
  userFile: () => jsonSettings(userSettings(), hooks('user')),
  next: say('hosts.nextInGemini'),
  reads: (folder) => [join(folder, hookFile)],
  hookIn: commandFor('BeforeTool'),
  obstacle,
  probe: probing('BeforeTool', 'run_shell_command'),
};
