import type { Printed } from '#shared/hosts.ts';
import type { Answer, CheckInput, Fields, Happening, HookEvent } from './adapter.ts';
import type { EndingReader } from './endings.ts';
import { fieldsAt, firstText, listIn } from './fields.ts';

// Most hosts took the shape of their events, and of their answers, from Claude Code.

export type EventKinds = Record<string, HookEvent['kind']>;

/** A host may be newer than its adapter. */
export class UnknownEvent extends Error {}

export const usualKinds: EventKinds = {
  SessionStart: 'start',
  UserPromptSubmit: 'request',
  PreToolUse: 'before tool',
  PostToolUse: 'after tool',
  PostToolUseFailure: 'after tool',
  PreCompact: 'compaction',
  PostCompact: 'compaction',
  Stop: 'stop',
  SubagentStop: 'subagent stop',
  SessionEnd: 'end',
  SubagentStart: 'ignored',
  PermissionRequest: 'ignored',
  Notification: 'ignored',
};

/** Far more than is kept, so that a secret is still whole when it is masked. */
const outputSent = 16_000;

type ToolReader = (tool: string, input: Fields) => CheckInput | undefined;

export function readEvent(
  event: Fields,
  kinds: EventKinds,
  readEnding: EndingReader,
  readTool: ToolReader,
): HookEvent {
  const name = firstText(event, 'hook_event_name');
  if (name === undefined) throw new Error('its event has no hook_event_name');
  const kind = Object.entries(kinds).find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
  if (kind === undefined) {
    const problem = `its event ${JSON.stringify(name.slice(0, 60))} is unknown to this version of Telar`;
    // One that is about a tool may be the last chance to stop it.
    throw 'tool_name' in event ? new Error(problem) : new UnknownEvent(problem);
  }
  return {
    ...happening(kind, event, readEnding, readTool),
    session: firstText(event, 'session_id'),
    subagent: firstText(event, 'agent_id'),
    callId: firstText(event, 'tool_use_id'),
  };
}

function happening(
  kind: HookEvent['kind'],
  event: Fields,
  readEnding: EndingReader,
  readTool: ToolReader,
): Happening {
  switch (kind) {
    case 'start':
      return { kind, compacted: event.source === 'compact' || event.source === 'clear' };
    case 'request':
      // What a subagent is asked comes from its parent, and is no request of the user's.
      return firstText(event, 'agent_id')
        ? { kind: 'ignored' }
        : { kind, text: firstText(event, 'prompt') ?? '' };
    case 'before tool': {
      const tool = firstText(event, 'tool_name');
      if (tool === undefined) throw new Error('its event has no tool_name');
      return { kind, question: readTool(tool, inputIn(event.tool_input)) };
    }
    case 'after tool': {
      const { outcome = 'unknown', output } = readEnding(event);
      const command = 'tool_use_id' in event ? undefined : firstText(inputIn(event.tool_input), 'command');
      return { kind, ended: { command, outcome, output: output?.slice(-outputSent).toWellFormed() } };
    }
    case 'stop':
      return {
        kind,
        message: firstText(event, 'last_assistant_message', 'prompt_response'),
        isWaiting: listIn(event.background_tasks).length + listIn(event.session_crons).length > 0,
      };
    default:
      return { kind };
  }
}

/** Some send a tool's input as JSON in a string, and a patch as the bare text. */
export function inputIn(input: unknown): Fields {
  if (typeof input !== 'string') return fieldsAt(input);
  if (!input.trimStart().startsWith('{')) return { input };
  try {
    return fieldsAt(JSON.parse(input));
  } catch {
    throw new Error("the tool's input is not JSON");
  }
}

export function printing(output?: object): Printed {
  return { code: 0, stdout: JSON.stringify(output) ?? '', stderr: '' };
}

/** Exit code 2 with text on standard error is a refusal in every host. */
export function refusing(reason: string, output?: object): Printed {
  return { ...printing(output), code: 2, stderr: reason };
}

export function printAsUsual({ refusal, context, sendBack }: Answer, _kind: unknown, event: Fields): Printed {
  if (refusal !== undefined) return refusing(refusal);
  if (sendBack !== undefined) return printing({ decision: 'block', reason: sendBack });
  if (context === undefined) return printing();
  return printing({
    hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext: context },
  });
}

export function probing(
  name: string,
  tool: string,
): (session: string, cwd: string, command: string) => Fields {
  return (session_id, cwd, command) => ({
    hook_event_name: name,
    session_id,
    cwd,
    tool_name: tool,
    tool_input: { command },
  });
}
