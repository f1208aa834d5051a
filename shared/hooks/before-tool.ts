import { noticeLines } from '../notices.ts';
import type { Reply } from '../operations/index.ts';
import { withContext, type HookAnswer, type HookEvent } from './event.ts';
import { questionFor, type CheckInput } from './tool-questions.ts';

export type CheckReply = Reply<'guard.check'>;

/** Puts a tool call to the guard, and words its answer for the host. */
export async function judgeTool(
  event: HookEvent,
  userHome: string,
  ask: (question: CheckInput) => Promise<CheckReply>,
): Promise<HookAnswer> {
  const { tool_name: tool, tool_input: input, tool_use_id: callId } = event;
  if (typeof tool !== 'string' || tool === '') throw new Error('its event has no tool_name');
  const question = questionFor(tool, input ?? {}, userHome);
  if (question === undefined) return {};
  const verdict = await ask({ ...question, callId: callId || undefined });
  const notices = noticeLines(verdict);
  if (!verdict.allow) {
    const reasons = verdict.reasons.map(
      ({ code, message, hint }) => `Telar refuses (${code}): ${message}\nRun: ${hint}`,
    );
    return { refuse: [...reasons, ...notices].join('\n\n') };
  }
  return notices.length === 0 ? {} : withContext(event, notices.join('\n').trim());
}
