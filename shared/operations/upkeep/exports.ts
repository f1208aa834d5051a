import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { requiredText } from '../../fields.ts';
import { importReport } from './imports.ts';

export const exportOperations = {
  'export.create': contract({
    summary: 'Write every card, revision, link and log line as JSON Lines. It holds no secret.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      path: requiredText.describe('A new file, an earlier export to replace, or a folder'),
    }),
    output: z.object({ path: z.string(), nodes: z.int() }),
    positional: ['path'],
    paths: ['path'],
    asksForPin: true,
    example: { path: 'telar.jsonl' },
  }),
  'import.telar': contract({
    summary: 'Bring an export into a new loom, with its ids, links, logs and authorship.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      path: requiredText.describe('A file written by `telar export`'),
      dryRun: z.boolean().optional().describe('Report what would happen, and change nothing'),
    }),
    output: importReport,
    positional: ['path'],
    paths: ['path'],
    asksForPin: true,
    example: { path: 'telar.jsonl', dryRun: true },
  }),
};
