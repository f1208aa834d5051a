import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { wordingsField, requiredText, time, warningFields, wordingField } from '../../fields.ts';
import { keys } from '../vault/succession.ts';

const backup = z.object({ path: z.string(), at: time, bytes: z.int() });
export type Backup = z.infer<typeof backup>;

const backups = z.object({
  folder: z.string(),
  items: z.array(backup).describe('Newest first'),
  problemWording: wordingField,
  problem: z.string().optional().describe('Why the daily backup last failed'),
});

/** What the owner should know of a loom that takes the place of another. */
export const consequences = z.object({
  looserWording: wordingsField,
  looser: z.array(z.string()).optional().describe('How the limits on agents loosen, as in "end rule-3"'),
  missingProjects: z
    .array(z.object({ id: z.string(), name: z.string(), path: z.string() }))
    .optional()
    .describe('Those whose folders are not on this machine. `project update --path` says where they are'),
});
export type Consequences = z.infer<typeof consequences>;

const restoration = z.object({
  restored: z.string(),
  replaced: z.string().optional().describe('Where the loom that was here is kept'),
  dryRun: z.boolean().optional(),
  ...consequences.shape,
  lockedSecrets: z.int().optional().describe('How many secrets no key at hand opens. They are set aside'),
  localSecretMissing: z.boolean().optional().describe('The vault opens here only after `telar recover`'),
  ...warningFields,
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
    despiteFullDisk: true,
    positional: ['path'],
    paths: ['path'],
    asksForPin: true,
    example: {},
  }),
  'backup.list': contract({
    summary: 'List the whole backups of this loom in the backup folder.',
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
    output: restoration,
    despiteFullDisk: true,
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
      backupKey: z
        .string()
        .max(8000)
        .optional()
        .describe("The PIN, recovery key or shares of the backup's time, if its secrets need them"),
      setAside: z.boolean().optional().describe('Set aside the secrets that no key at hand opens'),
      dryRun: z.boolean().optional().describe('Report what would happen, and change nothing'),
    }),
    output: restoration,
    despiteFullDisk: true,
    positional: ['path'],
    paths: ['path'],
    hidden: ['pin', 'backupKey'],
    sensitive: true,
    example: { path: '/mnt/disk/telar/daily-2030-01-31.db', pin: 'correct horse' },
  }),
};
