import { homedir } from 'node:os';
import { join } from 'node:path';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { HookScope } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import { iso } from '#shared/time.ts';
import { ownFile, type FileEdit } from '../setup/edits.ts';
import { hookCommand } from '../setup/hook-commands.ts';
import { jsonSettings } from '../setup/json-settings.ts';
import type { Adapter, Conversation, Fields } from './adapter.ts';
import { joined, outcomeOf, type EndingReader } from './endings.ts';
import { printing, probing, readEvent, refusing, usualKinds } from './events.ts';
import { amount, fieldsAt, firstText, listIn } from './fields.ts';
import { opencodeLaunching } from './opencode-launch.ts';
import { pluginSignature, pluginSource } from './opencode-plugin.ts';
import { instructionIn, serverEntry, upToTheTop } from './settings.ts';
import * as tool from './tools.ts';

const hookFile = '.opencode/plugins/telar.js';
const scopes: HookScope[] = ['project', 'user'];
const plugin = (path: string, scope: HookScope): FileEdit =>
  ownFile(path, pluginSource(scope), pluginSignature);

const tools = tool.toolTable({
  bash: tool.runsInSystemShell,
  'write edit multiedit': tool.writes,
  'apply_patch patch': tool.patches,
  read: tool.reads,
  'glob list': tool.lists,
  grep: tool.searches,
  webfetch: tool.fetches,
  'task skill todowrite todoread question lsp websearch codesearch plan_enter plan_exit invalid':
    tool.harmless,
});

const readEnding: EndingReader = ({ exit, output }) => ({ outcome: outcomeOf(exit), output: joined(output) });

function usageOf(reply: Fields): ReplyUsage[] {
  const [id, tokens] = [firstText(reply, 'id'), fieldsAt(reply.tokens)];
  if (id === undefined) return [];
  const { read, write } = fieldsAt(tokens.cache);
  const usage = {
    id,
    at: iso(amount(fieldsAt(reply.time).created) || null),
    model: firstText(reply, 'modelID'),
    input: amount(tokens.input),
    cacheRead: amount(read),
    cacheWrite: amount(write),
    output: amount(tokens.output) + amount(tokens.reasoning),
    // It says 0 for a model whose price it does not know.
    usd: amount(reply.cost) || undefined,
  };
  return [usage];
}

async function conversations(since: number): Promise<Conversation[]> {
  const file = join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'opencode/opencode.db');
  if (kindOf(file) !== 'file') return [];
  const { default: Database } = await import('better-sqlite3');
  const records = new Database(file, { readonly: true, timeout: 50 });
  try {
    return records
      .prepare<[number], Conversation>(
        `select id as session, directory as folder, title as request, time_updated as activeAt
          from session where parent_id is null and time_updated > ?`,
      )
      .all(since);
  } finally {
    records.close();
  }
}

const server = serverEntry('mcp', ({ command, args }) => ({ type: 'local', command: [command, ...args] }));

export const opencode: Adapter = {
  host: 'opencode',
  programs: ['opencode'],

  read: (event) =>
    readEvent(event, usualKinds, readEnding, (name, input) => {
      const ask = tools.get(name);
      return ask ? ask(input) : tool.unknownTool(name, input, /^(?<server>[^_]+)_(?<name>.+)/);
    }),
  print: ({ refusal, context, sendBack }) =>
    refusal === undefined
      ? printing((context ?? sendBack) ? { context, sendBack } : undefined)
      : refusing(refusal),
  hears: ['start', 'after tool'],
  usage: async ({ replies }) => listIn(replies).flatMap(usageOf),
  conversations,
  launching: opencodeLaunching(usageOf),

  files: [
    plugin(hookFile, 'project'),
    jsonSettings('.opencode/opencode.json', [server]),
    instructionIn('AGENTS.md'),
  ],
  userFile: () =>
    plugin(
      join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode/plugins/telar.js'),
      'user',
    ),
  next: say('hosts.nextInOpenCode'),
  reads: upToTheTop(hookFile),
  hookIn(text) {
    // OpenCode skips a plugin that does not load, so one that was edited counts for nothing.
    const scope = scopes.find((each) => text.replaceAll('\r\n', '\n') === pluginSource(each));
    return scope && hookCommand({ host: 'opencode', scope, guards: true, hookFile });
  },
  obstacle: () =>
    /^(1|true)$/i.test(process.env.OPENCODE_PURE ?? '')
      ? { state: 'unguarded', message: say('hosts.skippedByVariable', { name: 'OPENCODE_PURE' }) }
      : undefined,
  probe: probing('PreToolUse', 'bash'),
};
