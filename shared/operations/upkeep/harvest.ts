import { z } from 'zod';
import { card, summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { id, line, listOf, pageOf, paging, projectFilter, requiredText } from '../../fields.ts';
import { importContract } from './imports.ts';

const ids = listOf(id).min(1).describe('Proposed rules');

const proposedRule = summary.extend({
  ...card
    .pick({
      body: true,
      why: true,
      topic: true,
      source: true,
      verification: true,
      check: true,
      always: true,
      paths: true,
    })
    .partial().shape,
  governs: z.array(z.string()).optional().describe('The live cards that are linked to it'),
  replaces: z.array(z.string()).optional().describe('The rules whose place it takes'),
  digest: z.string().optional().describe('Stands for all of the above, in `shown`'),
});
export type ProposedRule = z.infer<typeof proposedRule>;

export const harvestOperations = {
  'import.rules': importContract({
    summary: 'Propose a rule for each statement in some documents that was not proposed before.',
    path: 'A Markdown or text file, or a folder of them',
    example: 'AGENTS.md',
  }),
  'rule.proposed': contract({
    summary: 'List the proposed rules that wait for the owner, with all that accepting puts in force.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      ids: listOf(id).optional().describe('Only these'),
      topic: line.optional().describe('Only this topic'),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(proposedRule),
    positional: ['ids'],
    example: {},
  }),
  'rule.accept': contract({
    summary: 'Make proposed rules active, all of them or none.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      ids,
      verification: requiredText.optional().describe('For those of them that have none yet'),
      procedure: id.optional().describe('A procedure that they will govern'),
      always: z
        .boolean()
        .optional()
        .describe('Whether they apply to all work; default: those with no paths and no links do'),
      shown: listOf(id)
        .optional()
        .describe('The digest of each as you read it; any change since is a conflict'),
      versions: z
        .record(id, z.int())
        .optional()
        .describe('The version of each as you read it; a later one is a conflict'),
    }),
    output: z.object({
      accepted: z.array(z.string()),
      rules: z.array(proposedRule).optional().describe('As they are now in force'),
    }),
    positional: ['ids'],
    example: { ids: ['rule-4', 'rule-5'], procedure: 'procedure-2' },
  }),
  'rule.reject': contract({
    summary: 'Retire proposed rules. Importing the documents again does not bring them back.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ ids }),
    output: z.object({ rejected: z.array(z.string()) }),
    positional: ['ids'],
    example: { ids: ['rule-6'] },
  }),
};
