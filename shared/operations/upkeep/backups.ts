import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { requiredText, time } from '../../fields.ts';
import { keys } from '../vault/succession.ts';

const backup = z.object({ path: z.string(), at: time, bytes: z.int() });
export type Backup = z.infer<typeof backup>;

const backups = z.object({
  folder: z.string(),
  items: z.array(backup).describe('Newest first'),
  problem: z.string().optional().describe('Why the daily backup last failed'),
});

export const backupOperations = {
  'backup.create': contract({
    summary: 'Write a verified copy of the loom, with its sealed secrets.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      path: requiredText.optional().describe('A new file, or a folder. Default: the backup folder'),
    }),
    output: backup,
    positional: ['path'],
    paths: ['path'],
    asksForPin: true,
    example: {},
  }),
  'backup.list': contract({
    summary: 'List the backups in the backup folder.',
    effect: 'read',
    readsDisk: true,
    callers: callers.thisMachine,
    input: z.strictObject({}),
    output: backups,
    example: {},
  }),
  'backup.folder': contract({
    summary: 'Choose the folder of the daily backups, and make one there now.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      path: requiredText.optional().describe('Default: `backups` in the data folder'),
    }),
    output: backups,
    positional: ['path'],
    paths: ['path'],
    asksForPin: true,
    example: { path: '/mnt/disk/telar' },
  }),
  'backup.inherit': contract({
    summary: 'Restore a backup where there is no loom, with its recovery key or shares. See `telar recover`.',
    effect: 'write',
    callers: ['local'],
    input: z.strictObject({ path: requiredText.describe('The backup'), keys }),
    output: z.object({ restored: z.string() }),
    positional: ['path'],
    paths: ['path'],
    hidden: ['keys'],
    sensitive: true,
    example: { path: '/mnt/disk/telar/daily-2030-01-31.db', keys: ['TELAR-0123-…'] },
  }),
  'backup.restore': contract({
    summary: 'Replace the loom with a backup. The loom that it replaces is kept, and approvals are void.',
    effect: 'write',
    // As in signing in, the PIN is the credential. A new machine has no owner to sign in as.
    callers: ['local', 'owner'],
    input: z.strictObject({
      path: requiredText.describe('The backup'),
      pin: z.string().max(1000).describe("The present PIN; with no loom here yet, the backup's"),
    }),
    output: z.object({
      restored: z.string(),
      replaced: z.string().optional().describe('Where the loom that was here is kept'),
    }),
    positional: ['path'],
    paths: ['path'],
    hidden: ['pin'],
    sensitive: true,
    example: { path: '/mnt/disk/telar/daily-2030-01-31.db', pin: 'correct horse' },
  }),
};
