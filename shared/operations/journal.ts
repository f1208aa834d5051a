import { z } from 'zod';
import { callers, contract } from '../contract.ts';
import { pageOf, paging, time } from '../fields.ts';

export const journalEntry = z.object({
  seq: z.int(),
  at: time,
  actor: z.string().describe('owner, agent, telar, local or stranger'),
  session: z.string().optional(),
  person: z.string().optional().describe('Who is responsible'),
  operation: z.string(),
  outcome: z.string().describe('`done`, or the code of the refusal'),
  ids: z.array(z.string()),
});
export type JournalEntry = z.infer<typeof journalEntry>;

export const journalOperations = {
  'audit.verify': contract({
    summary: 'Check the hash chain of the journal.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({}),
    output: z.object({
      ok: z.boolean(),
      entries: z.int().describe('How many were found sound'),
      brokenAt: z.int().optional().describe('The first entry that was changed or removed'),
    }),
    example: {},
  }),
  'audit.list': contract({
    summary: 'List writes and refusals, newest first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject(paging),
    output: pageOf(journalEntry),
    example: { limit: 50 },
  }),
};
