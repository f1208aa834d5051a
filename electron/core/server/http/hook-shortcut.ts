import { homedir } from 'node:os';
import { z } from 'zod';
import type { Dispatcher } from '#core/kernel/dispatch/dispatcher.ts';
import { unwrap } from '#shared/errors.ts';
import { judgeTool, type CheckReply } from '#shared/hooks/before-tool.ts';

/** Its id makes a second check harmless, should the launcher fail to get this answer and ask again. */
const ordinaryToolCall = z.object({
  hook_event_name: z.literal('PreToolUse'),
  session_id: z.string().min(1),
  agent_id: z.string().optional(),
  cwd: z.string(),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
  tool_use_id: z.string().min(1),
  cursor_version: z.undefined().optional(),
});

/**
 * Answers the launcher, which asks with curl to spare the start of Node: `allow:` and what the hook prints, or
 * `refuse:` and why. For anything out of the ordinary it throws, and the launcher runs `telar hook`.
 */
export async function answerHook(
  dispatcher: Dispatcher,
  bearer: string | undefined,
  host: string,
  body: unknown,
  isHeard: () => boolean,
): Promise<string> {
  const event = { ...ordinaryToolCall.parse(body), host };
  const { session_id: session, agent_id, cwd } = event;
  const credential = {
    via: 'http',
    bearer,
    session,
    host,
    byHook: true,
    subagent: agent_id || undefined,
  } as const;
  const answer = await judgeTool(
    event,
    homedir(),
    async (input) =>
      unwrap(
        await dispatcher.dispatch({ operation: 'guard.check', input, credential, cwd, isHeard }),
      ) as CheckReply,
  );
  return 'refuse' in answer ? `refuse:${answer.refuse}` : `allow:${JSON.stringify(answer.output) ?? ''}`;
}
