import { z } from 'zod';
import { card, summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { id, line, listOf, pageOf, paging, projectFilter, requiredText } from '../../fields.ts';
import { importContract } from './imports.ts';

const ids = listOf(id).min(1).describe('Proposed rules');

const proposedRule = summary.extend(
  card.pick({ topic: true, source: true, verification: true, always: true, paths: true }).shape,
);
export type ProposedRule = z.infer<typeof proposedRule>;

export const harvestOperations = {
  'import.rules': importContract({
    summary: 'Propose a rule for each statement in some documents that was not proposed before.',
    path: 'A Markdown or text file, or a folder of them',
    example: 'AGENTS.md',
  }),
  'rule.proposed': contract({
    summary: 'List the proposed rules that wait for the owner, with their sources and verifications.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      topic: line.optional().describe('Only this topic'),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(proposedRule),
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
      always: z.boolean().optional().describe('Whether they apply to all work'),
      versions: z
        .record(id, z.int())
        .optional()
        .describe('The version of each as you read it; a later one is a conflict'),
    }),
    output: z.object({ accepted: z.array(z.string()) }),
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
