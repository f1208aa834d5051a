import { z } from 'zod';
import { callers, contract } from '../../contract.ts';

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
    }),
    output: z.object({ text: z.string() }),
    example: {},
  }),
  'session.stopping': contract({
    summary: 'Say that the agent is about to stop. If it holds work, it is reminded once.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({}),
    output: z.object({ reminder: z.string().optional() }),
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
