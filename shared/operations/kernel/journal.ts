import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { givenTime, id, line, pageOf, paging, time, wordingField } from '../../fields.ts';
import { nodeTypes } from '../../vocabulary.ts';

const journalEntry = z.object({
  seq: z.int(),
  at: time,
  actor: z.string().describe('owner, agent, telar, local or stranger'),
  session: z.string().optional(),
  person: z.string().optional().describe('Who is responsible'),
  operation: z.string(),
  outcome: z.string().describe('`done`, or the code of the refusal'),
  ids: z.array(z.string()),
  tried: z.string().optional().describe('The command, file or address that the guard refused'),
  reasons: z
    .array(z.object({ code: z.string(), message: z.string(), wording: wordingField }))
    .optional()
    .describe('Why it was refused'),
});
export type JournalEntry = z.infer<typeof journalEntry>;

const journalActors = ['owner', 'agent', 'telar', 'local', 'stranger'] as const;

const journalFilter = z
  .object({
    actor: z.enum(journalActors).describe('Only this kind of actor'),
    session: line.describe('Only sessions whose name begins so'),
    work: id.describe('Only what names this card, or was done while holding this work'),
    operation: id.describe('Only operations that begin so, such as work or work.close'),
    refused: z.boolean().describe('Only refusals, or only what was done'),
    since: givenTime.describe('Only from this moment on'),
    before: givenTime.describe('Only before this moment'),
  })
  .partial();
export type JournalFilter = z.infer<typeof journalFilter>;

const readNode = z.object({
  id: z.string(),
  type: z.enum(nodeTypes),
  title: z.string().describe('As it was delivered'),
  version: z.int().describe('The last revision that the session was given'),
  at: time,
  outdated: z.boolean().describe('It had changed again before the entry'),
  compacted: z.boolean().describe("The session's context had been compacted since"),
});
export type ReadNode = z.infer<typeof readNode>;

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
    input: z.strictObject({ ...journalFilter.shape, ...paging }),
    output: pageOf(journalEntry),
    example: { work: 'work-1', refused: true },
  }),
  'audit.get': contract({
    summary: 'Show one entry of the journal, and what its session had read before it.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ seq: z.int().min(1).describe('The number of the entry') }),
    output: journalEntry.extend({
      hash: z.string(),
      read: z.array(readNode).describe('Rebuilt from receipts, the latest first'),
      omitted: z.array(z.string()).describe('What its last briefing left out'),
    }),
    positional: ['seq'],
    example: { seq: 1 },
  }),
};
