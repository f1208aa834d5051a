import type { AgentHost } from '#shared/hosts.ts';
import type { Adapter, Fields } from './adapter.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';

export const adapters: Record<AgentHost, Adapter> = { claude, codex, gemini, opencode, cursor, copilot };

/** Other hosts run Claude Code's hook files too, so an event from those may be another's. */
export function senderOf(hookHost: AgentHost, event: Fields): Adapter {
  const others = hookHost === claude.host ? Object.values(adapters) : [];
  return others.find((adapter) => adapter.sent?.(event)) ?? adapters[hookHost];
}
