import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, listOf, pageOf, paging, projectFilter, time, warningFields } from '../../fields.ts';
import { snapshotReasons, unstoredCauses } from '../../vocabulary.ts';
import { filePath, workId } from './changes.ts';

const leftOut = z.object({ path: z.string(), cause: z.enum(unstoredCauses) });
export type LeftOut = z.infer<typeof leftOut>;

const snapshot = z.object({
  id: z.string(),
  at: time,
  reason: z
    .enum(snapshotReasons)
    .describe('It was taken at a claim, a release or a close, or before a discard, an undo or a restore'),
  work: z.string().optional(),
  command: z.string().optional().describe('The one that was about to discard something'),
  folder: z.string(),
  branch: z.string().optional(),
  leftOut: z.array(leftOut).describe('What git does not ignore, and could not be stored'),
});
export type Snapshot = z.infer<typeof snapshot>;

const rewriting = z.object({
  files: z.array(z.string()).describe('Those that change'),
  snapshot: z
    .string()
    .optional()
    .describe('Of the files as they were just before; restore it to take this back'),
  patch: z.string().optional().describe('In a dry run: what would change'),
  commits: z
    .array(z.object({ kind: z.enum(['stash', 'branch', 'worktree']), name: z.string() }))
    .optional()
    .describe('The stashes and branches that come back'),
  ...warningFields,
});
export type Rewriting = z.infer<typeof rewriting>;

const dryRun = z.boolean().optional().describe('Only say what would change');

const retention = z.strictObject({
  days: z.int().min(1).max(3650).describe('How long a snapshot is kept'),
  megabytes: z.int().min(1).max(1_000_000).describe('How much disk they may take together'),
});
export type Retention = z.infer<typeof retention>;

const usage = z.object({ ...retention.shape, bytes: z.int(), snapshots: z.int(), oldest: time.optional() });

export const snapshotOperations = {
  'snapshot.list': contract({
    summary: 'List the snapshots of a project or of one work, newest first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ work: workId.optional(), ...projectFilter, ...paging }),
    output: pageOf(snapshot),
    example: {},
  }),
  'work.undo': contract({
    summary: "Take back one work's changes, and leave everyone else's.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: workId, dryRun }),
    output: rewriting,
    positional: ['id'],
    despiteFullDisk: true,
    example: { id: 'work-1', dryRun: true },
  }),
  'snapshot.restore': contract({
    summary: 'Put the files of a working tree back as a snapshot has them.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: id.describe('A snapshot id, such as snapshot-7'),
      paths: listOf(filePath).min(1).optional().describe('Only these files or folders'),
      dryRun,
    }),
    output: rewriting,
    positional: ['id'],
    despiteFullDisk: true,
    example: { id: 'snapshot-1', dryRun: true },
  }),
  'snapshot.usage': contract({
    summary: 'Say how much disk the snapshots take, and how long they are kept.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({}),
    output: usage,
    readsDisk: true,
    example: {},
  }),
  'snapshot.prune': contract({
    summary: 'Drop the snapshots that are past the limits now. New limits hold from then on.',
    effect: 'write',
    callers: callers.owner,
    input: retention.partial(),
    output: usage,
    example: { days: 14 },
  }),
};
