import { z } from 'zod';
import { callers, contract } from '../contract.ts';
import { id, pageOf, paging, time } from '../fields.ts';
import { nodeTypes } from '../vocabulary.ts';

export const shares = z.object({
  human: z.int(),
  aiReviewed: z.int(),
  aiUnreviewed: z.int(),
  imported: z.int(),
});
export type Shares = z.infer<typeof shares>;

export const unreadNode = z.object({
  id: z.string(),
  type: z.enum(nodeTypes),
  title: z.string(),
  version: z.int(),
  updatedAt: time,
  unreviewed: z.int().describe('Characters that an agent wrote and the owner has not read'),
  loads: z.int().describe('How many packs have carried it'),
  reviewedVersion: z.int().optional(),
});
export type UnreadNode = z.infer<typeof unreadNode>;

export const authorshipOperations = {
  'stats.authorship': contract({
    summary: 'Count the characters of all cards and logs by who wrote and who has read them.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({}),
    output: shares,
    example: {},
  }),
  'review.queue': contract({
    summary: 'List what agents wrote and the owner has not read, the most loaded first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject(paging),
    output: pageOf(unreadNode),
    example: {},
  }),
  'review.mark': contract({
    summary: 'Record that the owner has read one revision of a card, and its log so far.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: id.describe('A node id, such as work-12'),
      version: z.int().min(1).describe('The version that you read'),
      line: z.int().min(0).optional().describe('The last log line that you read; default: all so far'),
    }),
    output: shares,
    positional: ['id', 'version'],
    example: { id: 'work-1', version: 1 },
  }),
};
