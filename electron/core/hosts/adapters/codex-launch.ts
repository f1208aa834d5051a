import type { Fields } from './adapter.ts';
import { rolloutsSince, trustedHash, usageIn } from './codex-records.ts';
import { usualKinds } from './events.ts';
import { amount, fieldsAt, firstText, listIn } from './fields.ts';
import {
  launchHook,
  launchServer,
  type Heard,
  type HostCommand,
  type Launching,
  type Start,
} from './launching.ts';
import { timeoutOf } from './settings.ts';
import { textIn, toolCall } from './tool-lines.ts';

/** What Codex calls the settings that come as flags. */
const flagsFile = '/<session-flags>/config.toml';

/** A flag takes TOML on one line, whose strings are those of JSON. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, each]) => `${JSON.stringify(key)}=${inline(each)}`)
    .join(',')}}`;
}

/** Each hook comes with its own trust. The flag that skips trust would run the repository's hooks too. */
function command(start: Start, events: string[]): HostCommand {
  const { model, conversation, mayEdit } = start;
  const hooks = events.map((event) => {
    const hook = {
      type: 'command',
      command: launchHook(start, 'codex', event === 'PreToolUse'),
      timeout: timeoutOf(usualKinds[event]),
    };
    return { event, hook, key: event.replaceAll(/\B[A-Z]/g, '_$&').toLowerCase() };
  });
  const settings = {
    'features.hooks': true,
    ...Object.fromEntries(hooks.map(({ event, hook }) => [`hooks.${event}`, [{ hooks: [hook] }]])),
    'hooks.state': Object.fromEntries(
      hooks.map(({ hook, key }) => [`${flagsFile}:${key}:0:0`, { trusted_hash: trustedHash(key, hook) }]),
    ),
    'mcp_servers.telar': {
      ...launchServer(start),
      default_tools_approval_mode: 'approve',
      tool_timeout_sec: 3600,
    },
  };
  return {
    args: [
      ['exec', '--json', '--skip-git-repo-check', '-s', mayEdit ? 'workspace-write' : 'read-only'],
      ...Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${inline(value)}`]),
      model ? ['--model', model] : [],
      conversation ? ['resume', conversation] : [],
      '-',
    ].flat(),
  };
}

function toolOf(item: Fields): Heard | undefined {
  const call = String(item.id);
  if (item.type === 'command_execution') return toolCall(call, 'shell', item, true);
  if (item.type === 'web_search') return toolCall(call, 'web_search', item, false);
  if (item.type === 'mcp_tool_call')
    return toolCall(
      call,
      `${firstText(item, 'server')}_${firstText(item, 'tool')}`,
      fieldsAt(item.arguments),
      false,
    );
  if (item.type !== 'file_change') return undefined;
  return {
    kind: 'tool',
    call,
    name: 'apply_patch',
    text: listIn(item.changes)
      .map(({ path }) => String(path))
      .join('\n'),
    acts: true,
  };
}

function readItem(item: Fields, isOver: boolean): Heard[] {
  const tool = toolOf(item);
  if (!isOver) return tool ? [tool] : [];
  if (item.type === 'agent_message') return [{ kind: 'message', text: firstText(item, 'text') ?? '' }];
  const text =
    firstText(item, 'aggregated_output') ??
    firstText(fieldsAt(item.error), 'message') ??
    textIn(fieldsAt(item.result).content);
  return tool
    ? [
        tool,
        { kind: 'result', call: String(item.id), text, failed: /failed|declined/.test(String(item.status)) },
      ]
    : [];
}

function read(line: Fields): Heard[] {
  switch (line.type) {
    case 'thread.started':
      return [{ kind: 'conversation', id: String(line.thread_id) }];
    case 'item.started':
    case 'item.completed':
      return readItem(fieldsAt(line.item), line.type === 'item.completed');
    case 'turn.completed': {
      const { input_tokens, cached_input_tokens, output_tokens } = fieldsAt(line.usage);
      const cacheRead = amount(cached_input_tokens);
      return [
        {
          kind: 'end',
          failed: false,
          totals: {
            input: amount(amount(input_tokens) - cacheRead),
            cacheRead,
            cacheWrite: 0,
            output: amount(output_tokens),
          },
        },
      ];
    }
    case 'error':
      return [{ kind: 'trouble', text: firstText(line, 'message') ?? '' }];
    case 'turn.failed':
      return [
        { kind: 'trouble', text: firstText(fieldsAt(line.error), 'message') ?? '' },
        { kind: 'end', failed: true },
      ];
    default:
      return [];
  }
}

export function codexLaunching(events: string[]): Launching {
  return {
    command: (start) => command(start, events),
    read,
    refusalInLog: /(?<=blocked by PreToolUse hook: ).*/s,
    usage: async (conversation, since) =>
      usageIn((await rolloutsSince(since)).find(({ file }) => file.includes(conversation))?.file),
    takeOver: (conversation) => ['resume', conversation],
    variables: /^CODEX_(SESSION_ID|THREAD_ID|SANDBOX\w*|CI)$/,
  };
}
