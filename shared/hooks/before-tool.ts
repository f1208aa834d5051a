import { noticeLines } from '../notices.ts';
import type { Reply } from '../operations/index.ts';
import { withContext, type HookAnswer, type HookEvent } from './event.ts';
import { questionsFor, type CheckInput } from './tool-questions.ts';

export type CheckReply = Reply<'guard.check'>;

/** Puts a tool call to the guard, and words its answer for the host. */
export async function judgeTool(
  event: HookEvent,
  userHome: string,
  ask: (question: CheckInput) => Promise<CheckReply>,
): Promise<HookAnswer> {
  const { tool_name: tool, tool_input: input, tool_use_id: callId } = event;
  if (typeof tool !== 'string' || tool === '') throw new Error('its event has no tool_name');
  const notices: string[] = [];
  for (const [position, question] of questionsFor(tool, input ?? {}, userHome).entries()) {
    const verdict = await ask({ ...question, callId: callId ? `${callId} ${position}` : undefined });
    notices.push(...noticeLines(verdict));
    if (verdict.allow) continue;
    const reasons = verdict.reasons.map(
      ({ code, message, hint }) => `Telar refuses (${code}): ${message}\nRun: ${hint}`,
    );
    return { refuse: [...reasons, ...notices].join('\n\n') };
  }
  return notices.length === 0 ? {} : withContext(event, notices.join('\n').trim());
}
