import { isAbsolute } from 'node:path';
import type { HookEvent } from '#shared/hooks/event.ts';
import { currentIdentity, type Identity } from '../client/identity.ts';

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
  if (own.bearer !== undefined) return { bearer: own.bearer, cwd: folder, byHook: true };
  const session = process.env.TELAR_SESSION || session_id;
  if (typeof session !== 'string' || session === '') throw new Error('its event has no session_id');
  return { session, host, subagent: agent_id || undefined, cwd: folder, byHook: true };
}
