import { isAbsolute } from 'node:path';
import { currentIdentity, type Identity } from '../client/identity.ts';

/** What Claude Code and Codex send, as far as Telar reads it. */
export interface HookEvent {
  hook_event_name: string;
  /** Not sent: it is the argument of the hook. */
  host: string;
  transcript_path?: string | null;
  agent_transcript_path?: string | null;
  session_id?: string;
  agent_id?: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  tool_use_id?: string;
  source?: string;
  stop_hook_active?: boolean;
  cursor_version?: string;
}

/** How a hook answers. Only exit code 2 with text on standard error is a refusal in every host. */
export type Answer = { refuse: string } | { output?: object };

export function parseEvent(text: string, host: string): HookEvent {
  let event: Partial<HookEvent> | null;
  try {
    event = JSON.parse(text.trim()) as typeof event;
  } catch {
    throw new Error('its event is not JSON');
  }
  if (typeof event?.hook_event_name !== 'string') throw new Error('its event has no hook_event_name');
  return { ...event, host } as HookEvent;
}

export function identityOf({ session_id, agent_id, host, cwd }: HookEvent): Identity & { cwd: string } {
  const own = currentIdentity();
  const folder = typeof cwd === 'string' && isAbsolute(cwd) ? cwd : own.cwd;
  if (folder === undefined) throw new Error('its event names no folder');
  if (own.bearer !== undefined) return { bearer: own.bearer, cwd: folder };
  const session = process.env.TELAR_SESSION || session_id;
  if (typeof session !== 'string' || session === '') throw new Error('its event has no session_id');
  return { session, host, subagent: agent_id || undefined, cwd: folder };
}

export function withContext(event: HookEvent, additionalContext: string): Answer {
  return { output: { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext } } };
}
