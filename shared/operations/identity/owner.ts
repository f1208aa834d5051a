import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { line } from '../../fields.ts';
import { limits, shortestPin } from '../../limits.ts';

export const pin = z.string().max(limits.lineCharacters).describe('The PIN or passphrase');
export const newPin = pin.min(shortestPin, `must have ${shortestPin} characters or more`);

export const signedIn = z.object({
  token: z.string().describe('The bearer of the owner; it ends with the core'),
});

export const ownerOperations = {
  'owner.init': contract({
    summary: 'Name the owner and set the PIN, once.',
    effect: 'write',
    callers: callers.thisMachine,
    input: z.strictObject({ name: line.describe('The name of the owner'), pin: newPin }),
    output: signedIn,
    hidden: ['pin'],
    sensitive: true,
    example: { name: 'Owner', pin: 'a long passphrase' },
  }),
  'owner.login': contract({
    summary: 'Sign in as the owner. Wrong PINs are slowed down.',
    effect: 'write',
    callers: callers.everyone,
    input: z.strictObject({ pin }),
    despiteFullDisk: true,
    output: signedIn,
    hidden: ['pin'],
    sensitive: true,
    remote: true,
    example: { pin: 'a long passphrase' },
  }),
  'owner.language': contract({
    summary:
      'Choose the language of the cards and requests that Telar itself writes. The window keeps it the same as its own.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ language: z.enum(['en', 'es']).describe('English or Spanish') }),
    output: z.object({}),
    positional: ['language'],
    example: { language: 'en' },
  }),
  'owner.logout': contract({
    summary: 'End the bearer that makes this call.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({}),
    output: z.object({}),
    despiteFullDisk: true,
    example: {},
  }),
};
