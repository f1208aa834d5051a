import { z } from 'zod';
import { limits } from './limits.ts';
import { authorKinds } from './vocabulary.ts';
import type { Wording } from './wording.ts';

const encoder = new TextEncoder();

/** Marks a failed check so that it is reported as `too_large` rather than `invalid`. */
function overLimit(error: string): { error: string; params: { tooLarge: true }; abort: true } {
  return { error, params: { tooLarge: true }, abort: true };
}

export const text = z
  .string()
  .refine(
    (value) => encoder.encode(value).length <= limits.textBytes,
    overLimit(`is longer than ${limits.textBytes / 1024} KiB; keep the bulk in a file and point to it`),
  );

export const requiredText = text.refine((value) => value.trim() !== '', 'must not be empty');

/** A short text that is shown on one line, so its line breaks become spaces. */
export const line = z
  .string()
  .refine(
    (value) => value.length <= limits.lineCharacters,
    overLimit(`is longer than ${limits.lineCharacters} characters`),
  )
  .overwrite(oneLine)
  .min(1, 'must not be empty');

export function oneLine(value: string): string {
  return value
    .split(/[\n\v\f\r\u0085\u2028\u2029]/)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}

export function listOf<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z
    .array(item)
    .refine(
      (items) => items.length <= limits.listEntries,
      overLimit(`has more than ${limits.listEntries} entries`),
    );
}

export const id = z.string().trim().toLowerCase().min(1).max(100);

/** A moment as it is returned: ISO 8601 in UTC. */
export const time = z.string();

/** A moment as it may be given. A day alone means its start in UTC. */
export const givenTime = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: 'must be an ISO 8601 date, such as 2027-03-01 or 2027-03-01T09:00:00Z',
});

export const projectPath = line.refine(
  (glob) => !/^([/~]|[a-z]:[\\/])|(^|[\\/])\.\.([\\/]|$)/i.test(glob),
  'must be relative to the project and stay inside it, such as src/api/**',
);

export const authorKind = z.enum(authorKinds);

export const paging = {
  limit: z.int().min(1).max(limits.pageItems).default(20).describe('How many items at most'),
  cursor: z.string().max(200).optional().describe('The `next` of the page before'),
};

export const projectFilter = {
  project: id.optional().describe('A project id; default: that of the current folder'),
};

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodOptional<z.ZodString> }> {
  return z.object({
    items: z.array(item),
    next: z.string().optional().describe('Present when the list is cut; pass it as `cursor`'),
  });
}

export interface Page<Item> {
  items: Item[];
  next?: string;
}

/** Beside a text that Telar worded. Its name ends in "wording", by which it is kept from agents. */
export const wordingField = z
  .object({ key: z.string(), values: z.record(z.string(), z.unknown()).optional() })
  .optional()
  .describe('Its key and values, by which the window translates it') as z.ZodOptional<z.ZodType<Wording>>;
