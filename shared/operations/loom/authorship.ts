import { z } from 'zod';
import { card } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { id, pageOf, paging, time } from '../../fields.ts';
import { shareNames } from '../../shares.ts';
import { nodeTypes } from '../../vocabulary.ts';

export const shares = z.object({
  human: z.int(),
  aiReviewed: z.int(),
  aiUnreviewed: z.int(),
  imported: z.int(),
});

const unreadNode = z.object({
  id: z.string(),
  type: z.enum(nodeTypes),
  title: z.string(),
  version: z.int(),
  updatedAt: time,
  unreviewed: z
    .int()
    .describe(
      'Characters that an agent wrote and the owner has not read; 0 if it only removed or moved text',
    ),
  loads: z.int().describe('How many briefings have carried it'),
  reviewedVersion: z.int().optional(),
});
export type UnreadNode = z.infer<typeof unreadNode>;

const passage = z.object({
  text: z.string(),
  share: z.enum(shareNames).optional().describe("Absent for Telar's own words, and for what was removed"),
  author: z.string().optional(),
  removed: z.boolean().optional().describe('It was there at the last review'),
});
export type Passage = z.infer<typeof passage>;

const namedShares = z.array(shares.extend({ name: z.string() }));

export const authorshipOperations = {
  'stats.authorship': contract({
    summary: 'Count the characters of all cards and logs by who wrote and who has read them.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({}),
    output: shares,
    example: {},
  }),
  'authorship.trend': contract({
    summary: 'Show the shares at the end of each day, and whether the unreviewed one is growing.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ days: z.int().min(2).max(730).default(90).describe('How many days back') }),
    output: z.object({
      days: z.array(shares.extend({ day: z.string() })).describe('Oldest first; the last is today so far'),
      unreviewed: z.number().describe('The unreviewed part of what was written here, from 0 to 1'),
      earlier: z.number().describe('Its lowest in the last 30 days'),
      worsening: z.boolean(),
    }),
    example: {},
  }),
  'authorship.breakdown': contract({
    summary: 'Show the shares by type of card, by project and by agent.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({}),
    output: z.object({
      types: namedShares,
      projects: namedShares.describe('The name is empty for cards of every project'),
      agents: namedShares,
    }),
    example: {},
  }),
  'authorship.text': contract({
    summary: 'Show who wrote each part of a card, and what was removed since its last review.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: id.describe('A card id, such as work-12') }),
    output: z.object({
      id: z.string(),
      version: z.int(),
      reviewedVersion: z.int().optional(),
      shares,
      fields: z.array(z.object({ field: card.keyof(), passages: z.array(passage) })),
    }),
    positional: ['id'],
    example: { id: 'work-1' },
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
      id: id.describe('A card id, such as work-12'),
      version: z.int().min(1).describe('The version that you read'),
      line: z.int().min(0).optional().describe('The last log line that you read; default: all so far'),
    }),
    output: shares,
    positional: ['id', 'version'],
    example: { id: 'work-1', version: 1 },
  }),
};
