import { z } from 'zod';
import { callers, contract, type Contract } from '../../contract.ts';
import { projectFilter, requiredText, warningFields } from '../../fields.ts';

export const importReport = z.object({
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  skipped: z.int().describe('Deleted, archived or unreadable at the source'),
  ...warningFields,
});
export type ImportReport = z.infer<typeof importReport>;
export type ImportCounts = Omit<ImportReport, 'warnings' | 'warningsWording'>;

const importInput = z.strictObject({
  path: requiredText,
  dryRun: z.boolean().optional().describe('Report what would happen, and change nothing'),
  ...projectFilter,
});
export type ImportInput = z.infer<typeof importInput>;

export function importContract(about: {
  summary: string;
  path: string;
  example: string;
}): Contract<typeof importInput, typeof importReport, 'write'> {
  return contract({
    summary: about.summary,
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: importInput.extend({ path: requiredText.describe(about.path) }),
    output: importReport,
    positional: ['path'],
    paths: ['path'],
    example: { path: about.example, dryRun: true },
  });
}

export const importOperations = {
  'import.beads': importContract({
    summary: 'Import a beads backlog. Running it again brings only what changed.',
    path: 'An issues.jsonl file, a .beads or backup folder, or a project that has one',
    example: '.beads',
  }),
  'import.backlog': importContract({
    summary: 'Import the tasks of a Backlog.md folder. Running it again brings only what changed.',
    path: 'The backlog folder, or a project that has one',
    example: 'backlog',
  }),
  'import.github': importContract({
    summary: 'Import GitHub issues. Running it again brings only what changed.',
    path: 'A file with the output of `gh issue list --json`',
    example: 'issues.json',
  }),
};
