import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id } from '../../fields.ts';

export const briefingOptions = {
  maxTokens: z.int().min(50).default(4000).describe('The budget of the briefing'),
  summary: z.boolean().optional().describe('Titles in place of whole cards; rules stay whole'),
};

export const briefing = z.object({
  text: z.string().describe('Markdown'),
  tokens: z.int().describe('An estimate'),
  omitted: z.array(z.object({ what: z.string(), how: z.string() })),
  next: z.string().optional().describe('Present when rules remain; pass it to context.get as `cursor`'),
});
export type Briefing = z.infer<typeof briefing>;

export const briefingOperations = {
  'context.get': contract({
    summary: 'Get the briefing for work: brief, log, resources, procedures and rules.',
    // A delivery to an agent leaves a receipt.
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: id.describe('A work id, such as work-12'),
      ...briefingOptions,
      cursor: z.string().max(200).optional().describe('The `next` of the page before'),
    }),
    output: briefing,
    positional: ['id'],
    example: { id: 'work-1', maxTokens: 2000 },
  }),
};
