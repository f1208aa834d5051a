import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { line, listOf, projectPath, time } from '../../fields.ts';
import { say } from '../../messages/say.ts';
import { budget } from '../oversight/budgets.ts';

export const delegationOperations = {
  'session.delegate': contract({
    summary: 'Make a session for a subagent. It gets at most what you have, and ends with you.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      name: z
        .string()
        .regex(/^[^\p{C}\p{Zl}\p{Zp}]{1,60}$/u, say('validation.printable').text)
        .describe('What to call it'),
      profile: line.optional().describe('The profile that it acts as; default: yours'),
      paths: listOf(projectPath).optional().describe('The only globs that it may write'),
      secrets: listOf(line).optional().describe('The only secrets that it may use'),
      budget: budget.optional().describe('The most that it and its delegates may spend'),
      ttlSeconds: z
        .int()
        .min(1)
        .max(365 * 24 * 3600)
        .optional()
        .describe('How long it lasts'),
    }),
    output: z.object({
      token: z.string().describe('Its bearer, and its TELAR_TOKEN'),
      session: z.string(),
      expiresAt: time.optional(),
    }),
    positional: ['name'],
    sensitive: true,
    example: { name: 'api', paths: ['src/api/**'], ttlSeconds: 3600 },
  }),
  'session.present': contract({
    summary: 'As a subagent, present the token that you were given. You are that session from then on.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({ token: z.string().max(200).describe('From session.delegate') }),
    output: z.object({ session: z.string() }),
    positional: ['token'],
    sensitive: true,
    example: { token: 'delegate_…' },
  }),
};
