import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, warningFields } from '../../fields.ts';
import { codeStates, unstoredCauses } from '../../vocabulary.ts';

export const workId = id.describe('A work id, such as work-12');
export const filePath = z.string().min(1).max(4096);

const changedFile = z.object({
  path: z.string(),
  status: z.enum(['added', 'modified', 'deleted', 'renamed']),
  added: z.int(),
  removed: z.int(),
  from: z.string().optional().describe('The name that it had'),
  binary: z.boolean().optional(),
  unstored: z.enum(unstoredCauses).optional().describe('Why its content is in no diff and no snapshot'),
  sharedWith: z
    .array(z.string())
    .optional()
    .describe('Other work whose commands ran at the same time, and may have changed it'),
});
export type ChangedFile = z.infer<typeof changedFile>;

const workChanges = z.object({
  files: z.array(changedFile),
  code: z.enum(codeStates).describe('Where the changes are, as git has it'),
  ...warningFields,
});
export type WorkChanges = z.infer<typeof workChanges>;

const fileSides = z.object({
  before: z.string().optional().describe('Absent for a file that was added'),
  after: z.string().optional().describe('Absent for a file that was deleted'),
  encoding: z.enum(['utf8', 'base64']).describe('base64 for a binary file'),
});
export type FileSides = z.infer<typeof fileSides>;

export const changeOperations = {
  'work.changes': contract({
    summary: 'List the files that a work changed, and say where that code is.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: workId }),
    output: workChanges,
    positional: ['id'],
    readsDisk: true,
    example: { id: 'work-1' },
  }),
  'work.diff': contract({
    summary: "Show a work's own changes as a unified diff, committed or not.",
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: workId, path: filePath.optional().describe('Only this file or folder') }),
    output: z.object({ patch: z.string() }),
    positional: ['id', 'path'],
    example: { id: 'work-1' },
  }),
  'work.file': contract({
    summary: "Give both sides of one file in a work's diff, whole.",
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: workId, path: filePath }),
    output: fileSides,
    positional: ['id', 'path'],
    example: { id: 'work-1', path: 'README.md' },
  }),
  'guard.done': contract({
    summary:
      'Say that a tool call which the guard allowed has ended, so that what changes next is not taken for its doing.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      callId: z
        .string()
        .min(1)
        .max(200)
        .optional()
        .describe('The one given to `guard.check`; default: the last call'),
    }),
    output: z.object({}),
    example: {},
  }),
};
