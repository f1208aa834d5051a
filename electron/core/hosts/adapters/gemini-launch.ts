import { join } from 'node:path';
import { second } from '#shared/time.ts';
import type { Fields } from './adapter.ts';
import type { EventKinds } from './events.ts';
import { amount, fieldsAt, firstText, listIn } from './fields.ts';
import {
  launchHook,
  launchServer,
  type Heard,
  type HostCommand,
  type Launching,
  type Start,
} from './launching.ts';
import { timeoutOf, settingsIn } from './settings.ts';
import { toolCall } from './tool-lines.ts';

const acting = /^(run_shell_command|write_file|replace)$/;

/** It takes hooks only from settings files, so they are added to the worktree's own for as long as it runs. */
function command(start: Start, kinds: EventKinds): HostCommand {
  const { folder, model, conversation, mayEdit } = start;
  const hooks = Object.entries(kinds)
    .filter(([, kind]) => kind !== 'ignored')
    .map(([event, kind]) => {
      const hook = {
        type: 'command',
        name: 'telar-launch',
        command: launchHook(start, 'gemini', kind === 'before tool'),
        timeout: timeoutOf(kind) * second,
      };
      return [event, [{ ...(kind.endsWith('tool') && { matcher: '.*' }), hooks: [hook] }]] as const;
    });
  const file = join(folder, '.gemini', 'settings.json');
  const own = settingsIn(file);
  const settings = {
    ...own,
    hooks: {
      ...fieldsAt(own.hooks),
      ...Object.fromEntries(
        hooks.map(([event, groups]) => [event, [...listIn(fieldsAt(own.hooks)[event]), ...groups]]),
      ),
    },
    mcpServers: { ...fieldsAt(own.mcpServers), telar: { ...launchServer(start), trust: true } },
  };
  return {
    args: [
      ['--output-format', 'stream-json', '--approval-mode', mayEdit ? 'auto_edit' : 'default'],
      ['--allowed-tools', 'run_shell_command,web_fetch'],
      model ? ['--model', model] : [],
      conversation ? ['--resume', conversation] : [],
    ].flat(),
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    overlay: { [file]: JSON.stringify(settings) },
  };
}

function read(line: Fields): Heard[] {
  const [call, name] = [String(line.tool_id), String(line.tool_name)];
  const error = firstText(fieldsAt(line.error), 'message');
  switch (line.type) {
    case 'init':
      return [{ kind: 'conversation', id: String(line.session_id) }];
    case 'message':
      return line.role === 'assistant'
        ? [{ kind: 'message', text: firstText(line, 'content') ?? '', continues: line.delta === true }]
        : [];
    case 'tool_use':
      return [toolCall(call, name, fieldsAt(line.parameters), acting.test(name))];
    case 'tool_result':
      return [
        {
          kind: 'result',
          call,
          text: error ?? firstText(line, 'output') ?? '',
          failed: line.status !== 'success',
        },
      ];
    case 'error':
      return [{ kind: 'trouble', text: firstText(line, 'message') ?? '' }];
    case 'result': {
      const { input, cached, output_tokens } = fieldsAt(line.stats);
      const totals = {
        input: amount(input),
        cacheRead: amount(cached),
        cacheWrite: 0,
        output: amount(output_tokens),
      };
      return [
        ...(error ? [{ kind: 'trouble', text: error } as const] : []),
        { kind: 'end', failed: line.status !== 'success', totals },
      ];
    }
    default:
      return [];
  }
}

export function geminiLaunching(kinds: EventKinds, usage: Launching['usage']): Launching {
  return {
    command: (start) => command(start, kinds),
    read,
    usage,
    takeOver: (conversation) => ['--resume', conversation],
    variables: /^GEMINI_(CLI|SESSION_ID|PROJECT_DIR|CWD|CLI_NO_RELAUNCH)$/,
  };
}
