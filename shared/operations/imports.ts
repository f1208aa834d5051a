import { z } from 'zod';
import { callers, contract } from '../contract.ts';
import { projectFilter, requiredText } from '../fields.ts';

export const importReport = z.object({
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  skipped: z.int(),
  warnings: z.array(z.string()),
});
export type ImportReport = z.infer<typeof importReport>;

export const importOperations = {
  'import.beads': contract({
    summary: 'Import a beads backlog. Running it again brings only what changed.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      path: requiredText.describe('An issues.jsonl file, or the .beads folder'),
      dryRun: z.boolean().optional().describe('Report what would happen, and change nothing'),
      ...projectFilter,
    }),
    output: importReport,
    positional: ['path'],
    paths: ['path'],
    example: { path: '.beads', dryRun: true },
  }),
};
