import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { unless, id, line } from '../../fields.ts';
import { say } from '../../messages/say.ts';

const amount = z.number().min(0).optional();

export const budget = z.strictObject({
  actions: amount.describe('Allowed checks that are not reads'),
  minutes: amount.describe('Minutes spent holding work'),
  tokens: amount.describe('As reported'),
  usd: amount.describe('As reported'),
});
export type Budget = z.infer<typeof budget>;

const liftableLimits = Object.fromEntries(
  Object.entries(budget.shape).map(([name, limit]) => [
    name,
    limit.nullable().describe(limit.description ?? name),
  ]),
) as Record<keyof Budget, z.ZodNullable<typeof amount>>;

export const spent = z.object({
  actions: z.number(),
  minutes: z.number(),
  tokens: z.number().describe('As reported by agents and their transcripts, not counted by Telar'),
  usd: z.number().describe('As reported by agents, not counted by Telar'),
});
export type Spent = z.infer<typeof spent>;

const account = z.object({
  holder: z.string().describe('A person or a work item'),
  title: z.string(),
  period: z.enum(['day', 'month']).optional(),
  limit: budget,
  spent,
});
export type BudgetAccount = z.infer<typeof account>;

export const budgetOperations = {
  'budget.set': contract({
    summary:
      "Set the budget of a person's sessions, or of one work item. Null lifts a limit, and naming none lifts all.",
    effect: 'write',
    callers: callers.owner,
    input: z
      .strictObject({
        person: id.optional().describe('Default: the owner'),
        period: z.enum(['day', 'month']).optional().describe('For a person'),
        work: id.optional().describe('A work item, in place of a person and a period'),
        ...liftableLimits,
      })
      .refine(
        ({ period, work }) => (period === undefined) !== (work === undefined),
        unless(say('validation.periodOrWork')),
      ),
    output: account,
    example: { period: 'day', actions: 2000, usd: 40 },
  }),
  'budget.list': contract({
    summary: 'List the budgets of people and of unclosed work, with what has been spent.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({}),
    output: z.object({ items: z.array(account) }),
    example: {},
  }),
  'usage.report': contract({
    summary: 'Report tokens or money that this session has spent.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      tokens: z.number().min(0).default(0).describe('Tokens'),
      usd: z.number().min(0).default(0).describe('US dollars'),
      source: line.optional().describe('With it, the figures are the totals of that source so far'),
    }),
    output: z.object({ tokens: z.number(), usd: z.number() }).describe('What was added'),
    example: { tokens: 12_000, usd: 0.18 },
  }),
};
