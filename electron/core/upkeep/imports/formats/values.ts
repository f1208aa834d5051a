import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { say } from '#shared/messages/say.ts';
import { iso } from '#shared/time.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import type { SourceDate } from '../source.ts';
import type { Warn } from '../warnings.ts';

// Exports are typed loosely: an empty field may be absent, null or "", and an id may be a number.

export const looseText = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) =>
    stripVTControlCharacters(String(value ?? ''))
      .replaceAll('\0', '')
      .toWellFormed()
      .replaceAll(/\r\n?/g, '\n')
      .trim(),
  );

export const looseFlag = z
  .unknown()
  .optional()
  .transform(
    (value) =>
      value === true || value === 1 || (typeof value === 'string' && /^(true|1)$/i.test(value.trim())),
  );

/** A name without its case, its punctuation and the kind of its spaces: `Won’t_Do` is `wont do`. */
export function plainWords(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/['’\p{Cf}]/gu, '')
    .replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

export const filledText = looseText.pipe(z.string().min(1));

/** Warnings show ids, so one is short and on one line. */
export const sourceId = looseText.pipe(z.string().regex(/^[^\p{Cc}]{1,100}$/u));

export function looseList<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (value === '' ? [] : [value ?? []].flat()), z.array(item));
}

/** Names the field at fault and never its value. */
export function faultOf({ issues: [issue] }: z.ZodError): Message {
  const field = issue?.path.filter((step) => typeof step === 'string').join('.');
  return field ? say('imports.unusableField', { field }) : say('imports.notAnObject');
}

const priorityNames = new Map([
  ['critical', 0],
  ['urgent', 0],
  ['highest', 0],
  ['high', 1],
  ['medium', 2],
  ['normal', 2],
  ['', 2],
  ['low', 3],
  ['lowest', 4],
  ['backlog', 4],
]);

const datePattern =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ]+(\d\d?):(\d\d(?::\d\d(?:\.\d+)?)?) ?(?:z|utc|([+-]\d\d):?(\d\d)?)?)?$/i;

/** Reads the values of one item. One that cannot be read costs a warning, and not the item. */
export class ValueReader {
  readonly #subject: Said;
  readonly #warn: Warn;

  constructor(subject: Said, warn: Warn) {
    this.#subject = subject;
    this.#warn = warn;
  }

  priority(value: string): number {
    const priority = /^p?[0-4]$/i.test(value) ? Number(value.at(-1)) : priorityNames.get(value.toLowerCase());
    if (priority !== undefined) return priority;
    this.#warn(say('imports.badPriority', { subject: this.#subject }));
    return 2;
  }

  /** Only a date that starts with its year has one meaning. A time without a zone is in UTC, as trackers write it. */
  date(field: string, value: string): SourceDate | undefined {
    // Go writes the year 1 for a time that was never set.
    if (value === '' || value.startsWith('0001-')) return undefined;
    const [, year, month = '', day = '', hour = '', rest = '00', zone = '+00', zoneMinutes = '00'] =
      datePattern.exec(value) ?? [];
    const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    const stamp = Date.parse(`${date}T${hour.padStart(2, '0')}:${rest}${zone}:${zoneMinutes}`);
    if (z.regexes.date.test(date) && !Number.isNaN(stamp))
      return { at: hour === '' ? Date.parse(`${date}T00:00`) : stamp, stamp };
    this.#warn(say('imports.badDate', { subject: this.#subject, field }));
    return undefined;
  }

  cardDate(field: string, value: string): string | null {
    return iso(this.date(field, value)?.at ?? null) ?? null;
  }
}

/** The kind of an item is worth a label unless it is the default. */
export function typeLabels(type: string): string[] {
  return type.toLowerCase() === 'task' ? [] : [type];
}
