import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { line, listOf, time, warningFields, wordingField } from '../../fields.ts';
import { mostShares } from '../../limits.ts';
import { newPin, pin, signedIn } from '../identity/owner.ts';
import { successionKinds } from './secrets.ts';

const trustees = z.int().min(2).max(mostShares);
export const keys = listOf(line).min(1).describe('The recovery key, or enough shares');

const inForce = z.object({
  at: time.describe('The keys open the backups that are made after this'),
  backup: z.string().optional().describe('The first backup that they open'),
  warningWording: wordingField,
  warning: z.string().optional().describe('Why that backup could not be made'),
});

export const successionOperations = {
  'succession.set': contract({
    summary:
      'Choose who inherits the vault, and lock it. The key or shares are shown once; earlier ones end.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      pin,
      kind: z.enum(successionKinds).describe('A recovery key, shares for trustees, or none: it ends with me'),
      shares: trustees.default(3).describe('How many shares to make'),
      threshold: trustees.default(2).describe('How many of them open the vault'),
      draft: z
        .boolean()
        .optional()
        .describe('Only show the key or shares. `succession confirm` puts them in force'),
    }),
    output: z.object({
      kind: z.enum(successionKinds),
      owner: z.string(),
      backups: z.string().describe('The folder of the daily backups'),
      ...inForce.shape,
      draft: z.string().optional().describe('What to confirm. Until then nothing has changed'),
      threshold: z.int(),
      keys: z.array(z.string()),
    }),
    positional: ['kind'],
    hidden: ['pin'],
    sensitive: true,
    example: { pin: 'a long passphrase', kind: 'shares', shares: 3, threshold: 2 },
  }),
  'succession.confirm': contract({
    summary: 'Put in force the key or shares that were last shown as a draft.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ pin, draft: line.describe('As `succession set --draft` gave it') }),
    output: inForce,
    positional: ['draft'],
    hidden: ['pin'],
    sensitive: true,
    example: { pin: 'a long passphrase', draft: '7c9e6679-7425-40de-944b-e07fc1f90ae7' },
  }),
  'owner.recover': contract({
    summary: 'Set a new PIN with the recovery key or the shares, and keep every secret. See `telar recover`.',
    effect: 'write',
    callers: callers.everyone,
    input: z.strictObject({ keys, pin: newPin }),
    output: signedIn,
    hidden: ['keys', 'pin'],
    sensitive: true,
    example: { keys: ['TELAR-0123-…'], pin: 'a new passphrase' },
  }),
  'owner.changePin': contract({
    summary: 'Change the PIN. Secrets, approvals and recovery keys stay good. See `telar pin change`.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ pin, newPin }),
    output: z.object({}),
    hidden: ['pin', 'newPin'],
    sensitive: true,
    example: { pin: 'a long passphrase', newPin: 'a longer passphrase' },
  }),
  'owner.resetPin': contract({
    summary: 'Replace a forgotten PIN. It sets the secrets aside and voids approvals. See `telar pin reset`.',
    effect: 'write',
    callers: ['local'],
    input: z.strictObject({ pin: newPin, ticket: line.optional() }),
    output: signedIn.extend({ setAside: z.int() }),
    hidden: ['pin', 'ticket'],
    sensitive: true,
    example: { pin: 'a new passphrase' },
  }),
  'vault.reclaim': contract({
    summary: 'Bring back the values that a reset set aside, with the PIN of that time or its recovery key.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      proof: z.string().min(1).max(8000).describe('The earlier PIN, the recovery key, or shares, one a line'),
    }),
    output: z.object({
      reclaimed: z.array(z.string()),
      ...warningFields,
    }),
    hidden: ['proof'],
    sensitive: true,
    example: { proof: 'the earlier passphrase' },
  }),
  'vault.dismiss': contract({
    summary: 'Dismiss the notice that the PIN was reset or recovered.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({}),
    output: z.object({}),
    example: {},
  }),
};
