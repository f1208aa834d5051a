import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { pageOf, paging, time } from '../../fields.ts';
import { limits } from '../../limits.ts';
import { outcomes, proofKinds } from '../../vocabulary.ts';
import { workId } from '../code/changes.ts';

export const observedCommand = z.object({
  id: z.int(),
  command: z.string(),
  outcome: z.enum(outcomes),
  fresh: z.boolean().describe('The code has not changed since it ran'),
  at: time,
  proof: z.enum(proofKinds).optional().describe('It runs tests, or is the check of a rule'),
  hidden: z.boolean().optional().describe('Its outcome is unknown because the command line hides it'),
  output: z.string().optional().describe('The end of what it printed'),
  session: z.string(),
});
export type ObservedCommand = z.infer<typeof observedCommand>;

export const evidenceOperations = {
  'work.evidence': contract({
    summary: 'List the commands that Telar saw a work run, with their outcomes, oldest first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      newestFirst: z.boolean().optional().describe('Start from the last command'),
      ...paging,
      limit: paging.limit.unwrap().default(limits.pageItems).describe('How many items at most'),
    }),
    output: pageOf(observedCommand),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
};
