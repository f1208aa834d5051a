import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { text } from '../../fields.ts';

export const lifecycleOperations = {
  'session.prime': contract({
    summary: 'Get what an agent is told at its start: how to work here, then its current work.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      compacted: z
        .boolean()
        .optional()
        .describe('The host has dropped its context, so the rules count as unread'),
      unheard: z.boolean().optional().describe('No agent will be shown the text, so no rule counts as read'),
    }),
    output: z.object({ text: z.string() }),
    example: {},
  }),
  'session.request': contract({
    summary:
      'Say what the user has asked. Only a title is kept of it, for the session and for work that opens itself.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({ text: text.describe('The request') }),
    output: z.object({}),
    positional: ['text'],
    example: { text: 'Fix the typo on the pricing page' },
  }),
  'session.listen': contract({
    summary: 'Get, as notices, what the session has yet to be told.',
    effect: 'read',
    callers: callers.agents,
    input: z.strictObject({}),
    output: z.object({}),
    example: {},
  }),
  'session.stopping': contract({
    summary:
      'Say that the agent is about to stop. Work that opened itself closes, and of other work it is reminded once.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      message: text.optional().describe("The agent's last message"),
      waiting: z.boolean().optional().describe('It has tasks in the background, and will go on'),
    }),
    output: z.object({
      reminder: z.string().optional(),
      closed: z.string().optional(),
      checksDue: z.boolean().optional().describe('Run `telar verify`, and say it again'),
    }),
    example: {},
  }),
  'session.end': contract({
    summary: 'Say that the session is over, which ends its delegates and releases their claims.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      delegatedOnly: z.boolean().optional().describe('Do nothing unless it is a delegated one'),
    }),
    output: z.object({ released: z.string().optional() }),
    example: {},
  }),
};
