import { basename, join } from 'node:path';
import { second } from '#shared/time.ts';
import type { Fields } from './adapter.ts';
import { replyIn, usageIn } from './claude-usage.ts';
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
import { recordsBelow } from './records.ts';
import { timeoutOf } from './settings.ts';
import { textIn, toolCall } from './tool-lines.ts';

const acting = /^(Bash|PowerShell|Monitor|Write|Edit|MultiEdit|NotebookEdit)$/;

function command(start: Start, events: string[]): HostCommand {
  const { model, conversation, mayEdit } = start;
  const hooks = events.map((event) => {
    const guards = event === 'PreToolUse';
    const hook = {
      type: 'command',
      command: launchHook(start, 'claude', guards),
      timeout: timeoutOf(usualKinds[event]),
      ...(guards && { onFailure: 'block' }),
    };
    return [event, [{ hooks: [hook] }]] as const;
  });
  return {
    args: [
      ['--output-format', 'stream-json', '--verbose'],
      ['--settings', JSON.stringify({ disableAllHooks: false, hooks: Object.fromEntries(hooks) })],
      ['--mcp-config', JSON.stringify({ mcpServers: { telar: launchServer(start) } })],
      ['--allowedTools', 'Bash,WebFetch,WebSearch,mcp__telar'],
      ['--permission-mode', mayEdit ? 'acceptEdits' : 'dontAsk'],
      model ? ['--model', model] : [],
      conversation ? ['--resume', conversation] : [],
      '-p',
    ].flat(),
  };
}

function readBlock(block: Fields): Heard[] {
  const name = firstText(block, 'name') ?? '';
  if (block.type === 'tool_use')
    return [toolCall(String(block.id), name, fieldsAt(block.input), acting.test(name))];
  if (block.type === 'tool_result')
    return [
      {
        kind: 'result',
        call: String(block.tool_use_id),
        text: textIn(block.content),
        failed: block.is_error === true,
      },
    ];
  return [];
}

function read(line: Fields): Heard[] {
  const blocks = listIn(fieldsAt(line.message).content);
  switch (line.type) {
    case 'system':
      return line.subtype === 'init' ? [{ kind: 'conversation', id: String(line.session_id) }] : [];
    case 'assistant': {
      const [text, reply] = [textIn(blocks), replyIn(line)];
      if (line.error) return [{ kind: 'trouble', text }];
      return [
        ...(text ? [{ kind: 'message', text } as const] : []),
        ...blocks.flatMap(readBlock),
        ...(reply ? [{ kind: 'usage', reply } as const] : []),
      ];
    }
    case 'user':
      return blocks.flatMap(readBlock);
    case 'rate_limit_event': {
      const { status, resetsAt } = fieldsAt(line.rate_limit_info);
      return status === 'rejected'
        ? [{ kind: 'trouble', text: 'Rate limit reached.', resetsAt: amount(resetsAt) * second || undefined }]
        : [];
    }
    case 'result': {
      const failed = line.is_error === true;
      const text = firstText(line, 'result') ?? [line.errors ?? line.subtype].flat().join('\n');
      const counted = replyIn({ message: { id: 'total', usage: line.usage } });
      const totals = counted && { ...counted, usd: amount(line.total_cost_usd) || undefined };
      return [...(failed ? [{ kind: 'trouble', text } as const] : []), { kind: 'end', failed, totals }];
    }
    default:
      return [];
  }
}

export function claudeLaunching(userFolder: () => string, events: string[]): Launching {
  return {
    command: (start) => command(start, events),
    read,
    async usage(conversation, since) {
      const records = await recordsBelow(join(userFolder(), 'projects'), 1, since);
      const own = records.find(({ file }) => basename(file, '.jsonl') === conversation);
      return own ? usageIn(own.file) : [];
    },
    takeOver: (conversation) => ['--resume', conversation],
    variables:
      /^(CLAUDECODE|CLAUDE_(PROJECT_DIR|ENV_FILE|PID|CODE_(SESSION_ID|ENTRYPOINT|CHILD_SESSION|SIMPLE)))$/,
  };
}
