import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { id, listOf, pageOf, paging, projectFilter } from '../../fields.ts';
import { piles, sortingChoices } from '../../vocabulary.ts';

export const sortingOperations = {
  'import.piles': contract({
    summary: 'List the imported work that nobody has started: ready, old, on hold or blocked.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({
      pile: z.enum(piles).default('ready').describe('Which to list'),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(summary).extend({ totals: z.record(z.enum(piles), z.int()) }),
    positional: ['pile'],
    example: { pile: 'old' },
  }),
  'import.sort': contract({
    summary: 'Make one choice for many work items.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      choice: z.enum(sortingChoices).describe('`first` is priority 1, and `later` is priority 4'),
      ids: listOf(id).min(1).describe('Work items'),
    }),
    output: z.object({
      changed: z.int(),
      passedOver: z
        .array(z.string())
        .describe('Those that are claimed or closed, or that the choice does not fit'),
      held: z.array(z.string()).describe('Work that waited for what was cancelled, and is now on hold'),
    }),
    positional: ['choice', 'ids'],
    example: { choice: 'later', ids: ['work-1'] },
  }),
};
