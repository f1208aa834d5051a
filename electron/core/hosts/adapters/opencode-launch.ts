import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import type { Fields } from './adapter.ts';
import { fieldsAt, firstText } from './fields.ts';
import type { Heard, HostCommand, Launching, Start } from './launching.ts';
import { pluginSource } from './opencode-plugin.ts';
import { toolCall } from './tool-lines.ts';

const acting = /^(bash|write|edit|multiedit|apply_patch|patch)$/;

function command({ telar, variables, scratch, model, conversation, mayEdit }: Start): HostCommand {
  const plugin = join(scratch, 'telar.js');
  const settings = {
    plugin: [pathToFileURL(plugin).href],
    mcp: { telar: { type: 'local', command: [telar, 'mcp'], environment: variables, enabled: true } },
    ...(!mayEdit && { permission: { edit: 'deny' } }),
  };
  return {
    args: [
      'run',
      '--format',
      'json',
      ...(model ? ['--model', model] : []),
      ...(conversation ? ['--session', conversation] : []),
    ],
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) },
    files: { [plugin]: pluginSource('launch', telar) },
  };
}

function read(line: Fields, usageOf: (reply: Fields) => ReplyUsage[]): Heard[] {
  const part = fieldsAt(line.part);
  switch (line.type) {
    case 'step_start':
      return [{ kind: 'conversation', id: String(line.sessionID) }];
    case 'text':
      return [{ kind: 'message', text: firstText(part, 'text') ?? '' }];
    case 'tool_use': {
      const [call, name, state] = [String(part.callID), String(part.tool), fieldsAt(part.state)];
      const result = {
        kind: 'result',
        call,
        text: firstText(state, 'error', 'output') ?? '',
        failed: state.status === 'error',
      } as const;
      return [toolCall(call, name, fieldsAt(state.input), acting.test(name)), result];
    }
    case 'step_finish': {
      const usage = usageOf({ ...part, id: part.messageID }).map(
        (reply) => ({ kind: 'usage', reply }) as const,
      );
      return part.reason === 'tool-calls' ? usage : [...usage, { kind: 'end', failed: false }];
    }
    case 'error': {
      const error = fieldsAt(line.error);
      const { statusCode } = fieldsAt(error.data);
      const text = `${firstText(fieldsAt(error.data), 'message') ?? firstText(error, 'name')}${typeof statusCode === 'number' ? ` (${statusCode})` : ''}`;
      return [
        { kind: 'trouble', text },
        { kind: 'end', failed: true },
      ];
    }
    default:
      return [];
  }
}

export function opencodeLaunching(usageOf: (reply: Fields) => ReplyUsage[]): Launching {
  return {
    command,
    read: (line) => read(line, usageOf),
    takeOver: (conversation) => ['--session', conversation],
    variables: /^OPENCODE(_(SESSION_ID|PID|PURE))?$/,
  };
}
