import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { requiredText } from '../../fields.ts';
import { consequences } from './backups.ts';
import { importReport } from './imports.ts';

export const exportOperations = {
  'export.create': contract({
    summary: 'Write the whole loom as JSON Lines, less its secrets and sign-ins.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      path: requiredText.describe('A new file, an earlier export to replace, or a folder'),
    }),
    output: z.object({ path: z.string(), nodes: z.int() }),
    despiteFullDisk: true,
    positional: ['path'],
    paths: ['path'],
    asksForPin: true,
    example: { path: 'telar.jsonl' },
  }),
  'import.telar': contract({
    summary: 'Bring an export into a new loom, with its ids, whole or not at all.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      path: requiredText.describe('A file written by `telar export`'),
      dryRun: z.boolean().optional().describe('Report what would happen, and change nothing'),
    }),
    output: importReport.extend(consequences.shape),
    despiteFullDisk: true,
    positional: ['path'],
    paths: ['path'],
    asksForPin: true,
    example: { path: 'telar.jsonl', dryRun: true },
  }),
};
