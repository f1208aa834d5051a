import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, line, listOf } from '../../fields.ts';

const tokens = z.number().min(0);

const replyUsage = z.strictObject({
  id: line.describe("The host's id of the reply"),
  at: z.iso.datetime().optional(),
  model: line.optional(),
  input: tokens.describe('Without those read from or written to the cache'),
  cacheRead: tokens,
  cacheWrite: tokens,
  output: tokens,
  usd: z.number().min(0).optional().describe("The host's own figure"),
  upTo: z
    .strictObject({ source: line, tokens })
    .optional()
    .describe(
      'Its transcript, and the tokens there up to its end. What `usage.report` has counted is not counted again',
    ),
});
export type ReplyUsage = z.infer<typeof replyUsage>;

export const cost = z.object({
  tokens: z.number().optional(),
  usd: z.number().optional(),
  leastUsd: z.number().optional().describe('In place of `usd` when only a part of the money is known'),
  estimated: z.boolean().optional().describe('Some of the money comes from the price table'),
});
export type Cost = z.infer<typeof cost>;

const price = z.object({
  input: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
  output: z.number(),
});
export type Price = z.infer<typeof price>;

const pricedModel = price.extend({ model: z.string() });
const perMillion = (kind: string): z.ZodNumber =>
  z.number().min(0).describe(`US dollars for a million ${kind}`);

export const usageOperations = {
  'usage.record': contract({
    summary: "Record what the model's replies have cost. The hook does it, and each reply is counted once.",
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({ replies: listOf(replyUsage).describe("From the host's own records") }),
    output: z.object({}),
    example: { replies: [{ id: 'msg_1', input: 900, cacheRead: 12_000, cacheWrite: 0, output: 300 }] },
  }),
  'usage.get': contract({
    summary: 'Get what a work item has cost. A figure that is not known is absent, and never 0.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ work: id.describe('A work item') }),
    output: cost,
    positional: ['work'],
    example: { work: 'work-1' },
  }),
  'price.list': contract({
    summary: 'List the prices by which money is estimated when a host gives no figure.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({}),
    output: z.object({ items: z.array(pricedModel) }),
    example: {},
  }),
  'price.set': contract({
    summary: "Set the price of a model's tokens.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      model: line.describe('As its host names it'),
      input: perMillion('input tokens'),
      output: perMillion('output tokens'),
      cacheRead: perMillion('tokens read from the cache; default: as input').optional(),
      cacheWrite: perMillion('tokens written to the cache; default: as input').optional(),
    }),
    output: pricedModel,
    positional: ['model'],
    example: { model: 'gpt-5.5', input: 5, output: 30, cacheRead: 0.5 },
  }),
};
