import { z } from 'zod';
import { limits } from './limits.ts';
import { say } from './messages/say.ts';
import { authorKinds } from './vocabulary.ts';
import type { Message } from './wording.ts';
import type { Wording } from './wording.ts';

const encoder = new TextEncoder();

/** The message of a refinement, which its issue then carries. */
export function unless(said: Message): z.core.$ZodCustomParams {
  return { error: said.text, params: { said } };
}

/** Marks a failed check so that it is reported as `too_large` rather than `invalid`. */
function overLimit(said: Message): z.core.$ZodCustomParams {
  return { error: said.text, params: { said, tooLarge: true }, abort: true };
}

export const text = z
  .string()
  .refine(
    (value) => encoder.encode(value).length <= limits.textBytes,
    overLimit(say('validation.textTooLong', { kibibytes: limits.textBytes / 1024 })),
  );

export const requiredText = text.refine((value) => value.trim() !== '', unless(say('validation.empty')));

/** A short text that is shown on one line, so its line breaks become spaces. */
export const line = z
  .string()
  .refine(
    (value) => value.length <= limits.lineCharacters,
    overLimit(say('validation.lineTooLong', { limit: limits.lineCharacters })),
  )
  .overwrite(oneLine)
  .min(1, say('validation.empty').text);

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
      overLimit(say('validation.listTooLong', { limit: limits.listEntries })),
    );
}

export const id = z.string().trim().toLowerCase().min(1).max(100);

/** A moment as it is returned: ISO 8601 in UTC. */
export const time = z.string();

/** A moment as it may be given. A day alone means its start in UTC. */
export const givenTime = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: say('validation.date').text,
});

export const projectPath = line.refine(
  (glob) => !/^([/~]|[a-z]:[\\/])|(^|[\\/])\.\.([\\/]|$)/i.test(glob),
  unless(say('validation.outsideProject')),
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

const wording = z.object({
  key: z.string(),
  values: z.record(z.string(), z.unknown()).optional(),
}) as z.ZodType<Wording>;

/** Beside a text that Telar worded. Its name ends in "wording", by which it is kept from agents. */
export const wordingField = wording
  .optional()
  .describe('Its key and values, by which the window translates it');

/** Beside a list of them, in its order. */
export const wordingsField = z.array(wording).optional();

export const warningFields = { warnings: z.array(z.string()), warningsWording: wordingsField };

export const containing = line
  .optional()
  .describe('For the owner: only the request with this id, or those whose headline holds this text');
