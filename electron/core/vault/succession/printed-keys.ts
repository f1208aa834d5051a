import { hash } from 'node:crypto';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';

/** A recovery key or one share of it. */
export interface Piece {
  /** How many pieces open the vault: 1 for a whole key. */
  threshold: number;
  /** Six hexadecimal digits that all pieces of one choice have in common. */
  set: string;
  /** The key and a zero, or a share and its position. */
  body: Uint8Array;
}

export const keyBytes = 20;
const setBytes = 3;
const checkDigits = 6;
const printedDigits = 2 * (1 + setBytes + keyBytes + 1) + checkDigits;

const checkOf = (digits: string): string => hash('sha256', digits).slice(0, checkDigits);

/** As it is printed: hexadecimal, which has no two characters that look alike, in groups of four. */
export function print({ threshold, set, body }: Piece): string {
  const digits = Buffer.concat([Buffer.of(threshold), Buffer.from(set, 'hex'), body]).toString('hex');
  return `TELAR${(digits + checkOf(digits)).toUpperCase().replaceAll(/.{4}/g, '-$&')}`;
}

export function looksPrinted(text: string): boolean {
  return /^\s*telar[\s\p{Pd}]+[\da-f]{4}/iu.test(text) && text.length > printedDigits;
}

/** Forgives case, spacing, and the letters that people take for digits. `label` is how an error names it. */
export function readPrinted(typed: string, label: Said): Piece {
  const digits = typed
    .toLowerCase()
    .replaceAll(/^\s*telar|[\s\p{Pd}]/gu, '')
    .replaceAll('o', '0')
    .replaceAll(/[il]/g, '1');
  const content = digits.slice(0, -checkDigits);
  if (digits.length !== printedDigits || checkOf(content) !== digits.slice(-checkDigits)) {
    const fault =
      digits.length === printedDigits
        ? say('succession.badCheckDigits')
        : say('succession.wrongLength', { count: digits.length, printedDigits });
    throw new TelarError('invalid', say('succession.mistyped', { label, fault }));
  }
  const bytes = Buffer.from(content, 'hex');
  return {
    threshold: bytes.readUInt8(0),
    set: bytes.toString('hex', 1, 1 + setBytes),
    body: new Uint8Array(bytes.subarray(1 + setBytes)),
  };
}
