import { homedir } from 'node:os';
import { messageOf, PlainError, TelarError } from '#shared/errors.ts';
import { judgeTool, type CheckReply } from '#shared/hooks/before-tool.ts';
import type { HookAnswer, HookEvent } from '#shared/hooks/event.ts';
import type { CheckInput } from '#shared/hooks/tool-questions.ts';
import { second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import type { Identity } from '../client/identity.ts';
import { loadOfflineGuard } from '../load-core.ts';
import { identityOf } from './event.ts';

const timeout = 4 * second;

export function beforeTool(event: HookEvent): Promise<HookAnswer> {
  const identity = identityOf(event);
  return judgeTool(event, homedir(), (question) => ask(question, identity));
}

/** It fails closed: with no core, only reading passes. */
async function ask(question: CheckInput, identity: Identity & { cwd: string }): Promise<CheckReply> {
  try {
    return await call('guard.check', question, { identity, timeout, patience: 0, autostart: false });
  } catch (error) {
    if (error instanceof TelarError && (error.code === 'invalid' || error.code === 'too_large')) throw error;
  }
  const passes = (await loadOfflineGuard()).passesOffline(question, identity.cwd);
  try {
    // A read should not wait long for a core that it can do without.
    return await call('guard.check', question, { identity, timeout, patience: passes ? second : 5 * second });
  } catch (error) {
    if (passes) return { allow: true, reasons: [] };
    const hint = error instanceof TelarError && error.code !== 'unreachable' ? error.hint : 'telar doctor';
    throw new PlainError(
      'unreachable',
      `${messageOf(error)} Until its core answers, only reading passes.`,
      hint,
    );
  }
}
