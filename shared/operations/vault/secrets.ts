import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import {
  unless,
  id,
  line,
  listOf,
  pageOf,
  paging,
  requiredText,
  text,
  time,
  warningFields,
} from '../../fields.ts';
import { shortestMasked } from '../../limits.ts';
import { say } from '../../messages/say.ts';
import { pin } from '../identity/owner.ts';

export const secretName = z
  .string()
  .regex(/^\w[\w./-]{0,199}$/, say('validation.secretName').text)
  .describe('The name of the secret');

const secretValue = text
  .min(1, 'must not be empty')
  .refine((value) => !value.includes('\0') && value.isWellFormed(), unless(say('validation.notText')));

const listedOn = id.optional().describe('A resource to list it on, so that work which uses that may use it');

export const successionKinds = ['key', 'shares', 'none'] as const;

const vaultStatus = z.object({
  open: z.boolean(),
  locksAt: time.optional(),
  secrets: z.int(),
  localSecret: z
    .enum(['keychain', 'file'])
    .optional()
    .describe('Where it is kept; absent until the first opening'),
  localSecretMissing: z.boolean().optional().describe('It is not there, so only a recovery opens the vault'),
  succession: z
    .object({ kind: z.enum(successionKinds), threshold: z.int(), shares: z.int(), at: time })
    .optional()
    .describe('Absent until the owner has chosen'),
  setAside: z.int().describe('How many values a reset of the PIN has set aside'),
  pinReplaced: z
    .object({ by: z.enum(['reset', 'recovery']), at: time })
    .optional()
    .describe('Present until the owner dismisses it'),
});
export type VaultStatus = z.output<typeof vaultStatus>;

const secret = z.object({
  name: z.string(),
  version: z.int(),
  updatedAt: time,
  lastUsedAt: time.optional(),
  resources: z.array(z.object({ id: z.string(), title: z.string() })).describe('Those that list it'),
});
export type Secret = z.output<typeof secret>;

const secretEvents = ['added', 'rotated', 'used', 'shown', 'removed'] as const;

const redacted = z.object({
  places: z.int().describe('How many stored texts held it'),
  nodes: z.array(z.string()).describe('The cards whose text or logs held it; the first hundred'),
  kept: z
    .array(z.string())
    .describe('Where it stays, because a limit or a name depends on it: a card, or a table and its column'),
  backups: z.int().describe("How many of Telar's own backups held it"),
  dryRun: z.boolean().describe('Nothing was changed'),
  ...warningFields,
});
const previewOnly = z.boolean().default(false).describe('Only say what would change');

export const secretOperations = {
  'vault.status': contract({
    readsDisk: true,
    summary: 'Say whether the vault is open, where its local secret is, and who inherits it.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({}),
    output: vaultStatus,
    example: {},
  }),
  'vault.open': contract({
    summary:
      'Open the vault for a stated time, and redact its values from what was stored while it was locked.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      pin,
      minutes: z
        .number()
        .positive()
        .max(30 * 24 * 60)
        .default(60)
        .describe('For how long'),
    }),
    output: vaultStatus.extend({ ...warningFields }),
    hidden: ['pin'],
    sensitive: true,
    remote: true,
    example: { pin: 'a long passphrase', minutes: 60 },
  }),
  'vault.lock': contract({
    summary: 'Lock the vault now.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({}),
    output: vaultStatus,
    example: {},
  }),
  'vault.suspend': contract({
    summary: 'Lock the vault because the screen locked or the machine is going to sleep. The app calls it.',
    effect: 'write',
    callers: ['local'],
    input: z.strictObject({}),
    output: z.object({}),
    example: {},
  }),
  'vault.redact': contract({
    summary: 'Blot a leaked string out of every card, revision, log, index and backup. It cannot be undone.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      value: text
        .refine(
          (value) => value.trim().length >= shortestMasked.inLoom,
          unless(say('validation.tooShortToSeek', { limit: shortestMasked.inLoom })),
        )
        .describe('The leaked string'),
      dryRun: previewOnly,
    }),
    output: redacted,
    hidden: ['value'],
    sensitive: true,
    example: { value: 'a leaked token' },
  }),
  'secret.redact': contract({
    summary: 'Blot the value of a stored secret out of everything written while it was not masked.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ name: secretName, dryRun: previewOnly }),
    output: redacted,
    positional: ['name'],
    example: { name: 'DEPLOY_TOKEN' },
  }),
  'secret.put': contract({
    summary: 'Store a secret, or rotate it, which redacts the old value.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      name: secretName,
      value: secretValue,
      resource: listedOn,
      onlyNew: z.boolean().optional().describe('Refuse a name that is in use'),
    }),
    output: z.object({ name: z.string(), version: z.int(), ...warningFields }),
    positional: ['name'],
    hidden: ['value'],
    sensitive: true,
    example: { name: 'DEPLOY_TOKEN', value: 'a token' },
  }),
  'secret.import': contract({
    summary: 'Store the values of a .env file. The file is left as it is.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      path: line.describe('The file'),
      secrets: listOf(secretName).optional().describe('Only these; default: all'),
      resource: listedOn,
      dryRun: z.boolean().default(false).describe('Only say what would be stored'),
    }),
    output: z.object({
      added: z.array(z.string()),
      rotated: z.array(z.string()),
      unchanged: z.array(z.string()),
      plain: z.array(z.string()).describe('Those among them that are plain settings, which are not masked'),
      ...warningFields,
    }),
    positional: ['path'],
    paths: ['path'],
    example: { path: '.env' },
  }),
  'secret.get': contract({
    summary: 'Give a script the value of a secret that its work may use. Agents use `telar run` instead.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      name: secretName,
      command: requiredText.optional().describe('What it is for; on production, the approved command'),
    }),
    output: z.object({ value: z.string() }),
    positional: ['name'],
    sensitive: true,
    revealsSecret: true,
    example: { name: 'DEPLOY_TOKEN' },
  }),
  'secret.remove': contract({
    summary: 'Take a secret out of the vault. Its history stays.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ name: secretName }),
    output: z.object({ ...warningFields }),
    positional: ['name'],
    example: { name: 'OLD_TOKEN' },
  }),
  'secret.list': contract({
    summary: 'List the names of the secrets, oldest first. It works while the vault is locked.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject(paging),
    output: pageOf(secret),
    example: {},
  }),
  'secret.history': contract({
    summary: 'List who used or changed which secret, newest first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ name: secretName.optional(), ...paging }),
    output: pageOf(
      z.object({
        id: z.int(),
        name: z.string(),
        event: z.enum(secretEvents),
        by: z.string(),
        work: z.string().optional(),
        command: z.string().optional(),
        at: time,
      }),
    ),
    positional: ['name'],
    example: { name: 'DEPLOY_TOKEN' },
  }),
};
