import { diffWordsWithSpace } from 'diff';
import type { Card } from '#shared/cards.ts';
import type { AuthorKind } from '#shared/vocabulary.ts';
import type { Author } from './author.ts';

/** A run of characters, who wrote it, and in which version of the card. */
export type Span = [characters: number, kind: AuthorKind, author: string, version: number];

/** For each field of a card that holds text, its spans in order. */
export type Attribution = Partial<Record<keyof Card, Span[]>>;

export interface AttributedCard {
  card: Card;
  attribution: Attribution;
}

/** These hold a string, but one that is picked, not written. */
const chosenFields = new Set<string>(['environment', 'notBefore', 'due', 'origin', 'profile']);

/** A text that differs by more words than this counts as rewritten, which bounds the cost of a diff. */
const mostEdits = 1000;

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
  const oldTexts = new Map(before && writtenFields(before.card));
  const written = (text: string): Span => [countCharacters(text), author.kind, author.name, version];
  const attribution: Attribution = {};
  for (const [field, text] of writtenFields(card)) {
    const oldText = oldTexts.get(field);
    const oldSpans = before?.attribution[field];
    if (oldText === undefined || oldSpans === undefined) attribution[field] = [written(text)];
    else attribution[field] = oldText === text ? oldSpans : carryOver(oldText, oldSpans, text, written);
  }
  return attribution;
}

function carryOver(oldText: string, oldSpans: Span[], text: string, written: (text: string) => Span): Span[] {
  const changes = diffWordsWithSpace(oldText, text, { maxEditLength: mostEdits });
  if (changes === undefined) return [written(text)];
  const take = spanReader(oldSpans);
  const spans: Span[] = [];
  for (const [position, { value, added, removed }] of changes.entries()) {
    const kept = added ? [] : take(countCharacters(value));
    // A blank that survives between two rewritten words is coincidence, not the earlier author's work.
    const isGap = value.trim() === '' && changes[position - 1]?.added && changes[position + 1] !== undefined;
    if (!removed) for (const span of added || isGap ? [written(value)] : kept) append(spans, span);
  }
  return spans;
}

/** Returns a function that hands out the spans from left to right, so many characters at a time. */
function spanReader(spans: Span[]): (characters: number) => Span[] {
  const remaining = spans.toReversed();
  return (characters) => {
    const taken: Span[] = [];
    for (let wanted = characters; wanted > 0;) {
      const next = remaining.pop();
      if (next === undefined) break;
      const [length, ...origin] = next;
      taken.push([Math.min(length, wanted), ...origin]);
      if (length > wanted) remaining.push([length - wanted, ...origin]);
      wanted -= length;
    }
    return taken;
  };
}

function append(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  // One version has one author, so the version tells whether two spans are of a piece.
  if (last !== undefined && last[3] === span[3]) last[0] += span[0];
  else spans.push(span);
}
