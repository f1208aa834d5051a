import { messageOf, TelarError } from '#shared/errors.ts';
import type { Reply } from '#shared/operations/index.ts';
import { second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import type { Identity } from '../client/identity.ts';
import { loadOfflineGuard } from '../load-core.ts';
import { noticeLines } from '../output/replies.ts';
import { identityOf, withContext, type Answer, type HookEvent } from './event.ts';
import { questionsFor, type Question } from './tool-questions.ts';

type Verdict = Reply<'guard.check'>;

const timeout = 4 * second;

export async function beforeTool(event: HookEvent): Promise<Answer> {
  const { tool_name: tool, tool_input: input, tool_use_id: callId } = event;
  if (typeof tool !== 'string' || tool === '') throw new Error('its event has no tool_name');
  const identity = identityOf(event);
  const notices: string[] = [];
  for (const [position, question] of questionsFor(tool, input ?? {}, identity.cwd).entries()) {
    const verdict = await ask(
      { ...question, callId: callId ? `${callId} ${position}` : undefined },
      identity,
    );
    notices.push(...noticeLines(verdict));
    if (verdict.allow) continue;
    const reasons = verdict.reasons.map(
      ({ code, message, hint }) => `Telar refuses (${code}): ${message}\nRun: ${hint}`,
    );
    return { refuse: [...reasons, ...notices].join('\n\n') };
  }
  return notices.length === 0 ? {} : withContext(event, notices.join('\n').trim());
}

/** It fails closed: with no core, only reading passes. */
async function ask(question: Question, identity: Identity & { cwd: string }): Promise<Verdict> {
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
    throw new TelarError(
      'unreachable',
      `${messageOf(error)} Until its core answers, only reading passes.`,
      hint,
    );
  }
}
