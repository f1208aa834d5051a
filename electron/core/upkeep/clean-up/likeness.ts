import type { NodeType } from '#shared/vocabulary.ts';
import { overlap, type Wording } from './wording.ts';

export const leastTitleOverlap = 0.6;

/** How alike two cards of one type are, from 0 to 1, or undefined when they are not duplicates. */
export function likeness(
  type: NodeType,
  one: Wording,
  other: Wording,
  isCommon: (phrase: number) => boolean,
): number | undefined {
  const title = overlap(one.title, other.title);
  const text = overlap(one.text, other.text);
  const bothHaveText = one.text.length > 0 && other.text.length > 0;
  if (title < leastTitleOverlap || one.forbids !== other.forbids) return undefined;
  if (namesItsOwnSubject(one, other) && namesItsOwnSubject(other, one)) return undefined;
  if (addsOnlyNumbers(one.text, other.text) && addsOnlyNumbers(other.text, one.text)) return undefined;

  // A rule's title is its statement, and the title of anything but work is its name.
  const isSameName = title === 1 && type !== 'work';
  const isNear = bothHaveText ? text >= (title >= 0.8 ? 0.4 : 0.6) : title >= 0.7;
  if (!isSameName && (!isNear || sharesOnlyTemplate(one, other, isCommon))) return undefined;
  return bothHaveText ? (title + text) / 2 : title;
}

/** Its title has a word that the other card lacks, and that is a number or comes again in its text. */
function namesItsOwnSubject({ title, text }: Wording, other: Wording): boolean {
  const own = title.filter((word) => !other.title.includes(word));
  return own.some((word) => /\d/.test(word) || (text.includes(word) && !other.text.includes(word)));
}

/** As the same step of two releases does. */
function addsOnlyNumbers(words: string[], others: string[]): boolean {
  const known = new Set(others);
  const own = words.filter((word) => !known.has(word));
  return own.length > 0 && own.every((word) => /\d/.test(word));
}

/** Duplicates share phrases that no third card has. Cards made from one template share only what all of them do. */
function sharesOnlyTemplate(one: Wording, other: Wording, isCommon: (phrase: number) => boolean): boolean {
  const shared = [...one.phrases].filter((phrase) => other.phrases.has(phrase));
  const common = shared.filter(isCommon).length;
  const differing = one.phrases.size + other.phrases.size - 2 * shared.length;
  return 3 * (shared.length - common) < Math.min(common, differing);
}
