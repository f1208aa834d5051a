import type { Card } from '#shared/cards.ts';
import type { AuthorKind } from '#shared/vocabulary.ts';
import { align } from './alignment.ts';
import { telarAuthor, type Author } from './author.ts';

/** A run of characters, who wrote it, and in which version of the card: 0 if it was reviewed on another. */
export type Span = [characters: number, kind: AuthorKind, author: string, version: number];

/** For each field of a card that holds text, its spans in order. */
export type Attribution = Partial<Record<keyof Card, Span[]>>;

export interface AttributedCard {
  card: Card;
  attribution: Attribution;
}

/** These hold a string, but one that is picked, not written. */
const chosenFields = new Set<string>(['environment', 'notBefore', 'due', 'origin', 'profile']);

const nobody: Span = [0, telarAuthor.kind, telarAuthor.name, 0];

export function countCharacters(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
}

/** The written fields of a card. A list is the text of its entries, with `separator` between them. */
export function writtenFields(card: Card, separator = ''): [field: keyof Card, text: string][] {
  return Object.entries(card).flatMap(([field, value]): [keyof Card, string][] => {
    const text = Array.isArray(value) ? value.join(separator) : value;
    return typeof text === 'string' && text !== '' && !chosenFields.has(field)
      ? [[field as keyof Card, text]]
      : [];
  });
}

/** Gives `author` what is new in `card`. What it keeps of the revision before stays with who wrote it. */
export function attribute(card: Card, author: Author, version: number, before?: AttributedCard): Attribution {
  const attribution: Attribution = {};
  for (const [field, text] of writtenFields(card)) {
    const written: Span = [countCharacters(text), author.kind, author.name, version];
    const oldSpans = before?.attribution[field];
    if (before === undefined || oldSpans === undefined) attribution[field] = [written];
    else if (textOf(before.card, field) === textOf(card, field)) attribution[field] = oldSpans;
    else attribution[field] = carryOver(before, card, field, written);
  }
  return attribution;
}

/**
 * For text that comes back from an earlier revision. It keeps its authors, but a review in between did not cover
 * it, so what the reviewed card lacked counts as written in `version`.
 */
export function returning(
  old: AttributedCard,
  version: number,
  reviewed: { card: Card; version: number },
): Attribution {
  const attribution: Attribution = {};
  for (const [field] of writtenFields(old.card)) {
    const known = spansByUnit(old, field);
    const units = known.map((span): Span | undefined =>
      span?.[1] === 'ai' && span[3] > 0 && span[3] <= reviewed.version
        ? [1, span[1], span[2], version]
        : span,
    );
    for (const { after, length } of align(textOf(reviewed.card, field), textOf(old.card, field))) {
      for (let unit = after; unit < after + length; unit++) units[unit] = known[unit];
    }
    attribution[field] = gather(old.card, field, (unit) => units[unit]);
  }
  return attribution;
}

/** A field as one text, with a list's entries on lines of their own. */
export function textOf(card: Card, field: keyof Card): string {
  return entriesOf(card, field).join('\n');
}

export function entriesOf(card: Card, field: keyof Card): string[] {
  return [card[field]].flat().filter((entry) => typeof entry === 'string');
}

/** The span of each UTF-16 unit of `textOf`. The breaks between a list's entries have none. */
export function spansByUnit({ card, attribution }: AttributedCard, field: keyof Card): (Span | undefined)[] {
  const spans = (attribution[field] ?? []).values();
  const units: (Span | undefined)[] = [];
  let span: Span | undefined;
  let left = 0;
  for (const entry of entriesOf(card, field)) {
    for (const character of entry) {
      while (left === 0) {
        span = spans.next().value;
        left = span?.[0] ?? Infinity;
      }
      left -= 1;
      units.push(span);
      if (character.length === 2) units.push(span);
    }
    units.push(undefined);
  }
  return units;
}

/** The reverse of `spansByUnit`. */
export function gather(card: Card, field: keyof Card, spanAt: (unit: number) => Span | undefined): Span[] {
  const spans: Span[] = [];
  let unit = 0;
  for (const entry of entriesOf(card, field)) {
    for (const character of entry) {
      const [, kind, author, version] = spanAt(unit) ?? nobody;
      const last = spans.at(-1);
      if (last?.[1] === kind && last[2] === author && last[3] === version) last[0] += 1;
      else spans.push([1, kind, author, version]);
      unit += character.length;
    }
    unit += 1;
  }
  return spans;
}

function carryOver(before: AttributedCard, card: Card, field: keyof Card, written: Span): Span[] {
  const old = spansByUnit(before, field);
  const text = textOf(card, field);
  const units = Array.from<Span | undefined>({ length: text.length });
  for (const kept of align(textOf(before.card, field), text)) {
    for (let offset = 0; offset < kept.length; offset++)
      units[kept.after + offset] = old[kept.before + offset];
  }
  return gather(card, field, (unit) => units[unit] ?? written);
}
