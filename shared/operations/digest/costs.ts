import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id } from '../../fields.ts';
import { costGroupings } from '../../vocabulary.ts';
import { cost } from '../hosts/usage.ts';

export const costOperations = {
  'cost.list': contract({
    summary: "Add up what the models' replies have cost. A figure that is not known is absent, and never 0.",
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({
      by: z.enum(costGroupings).default('day').describe('What to add up by'),
      days: z.int().min(1).max(366).default(30).describe('How many days, ending in today'),
      project: id.optional().describe('Only the work of this project'),
    }),
    output: z.object({
      items: z
        .array(
          cost.extend({
            id: z.string().describe('A day, a host or a work; empty for what belongs to no work or plan'),
            title: z.string().optional(),
          }),
        )
        .describe('Every day, oldest first; anything else, dearest first'),
      total: cost,
      unpriced: z.array(z.string()).describe('The models that were used and have no price'),
    }),
    positional: ['by'],
    example: { by: 'host', days: 7 },
  }),
};
