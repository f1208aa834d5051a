import { textOf } from '#core/loom/authorship/spans.ts';
import type { Card } from '#shared/cards.ts';

/** A card reduced to what it says, whatever its case, accents and punctuation. */
export interface Wording {
  title: string[];
  text: string[];
  /** Hashes of its runs of two words in the title, and of three in the text. */
  phrases: Set<number>;
  forbids: boolean;
}

/** Two writers of one rule give it different reasons and verifications, so those are not compared. */
const comparedFields = ['body', 'criteria', 'steps', 'access', 'usage', 'hosts', 'contact'] as const;
const charactersCompared = 6000;

const negations = new Set('no not never dont cannot cant without nunca jamas ni sin'.split(' '));
const fillers = new Set([
  ...negations,
  ...'a an and any are as at be by do for from in into is it its must of on or should the to with'.split(' '),
  ...'al con de debe del el en es la las lo los o para por que se su un una y'.split(' '),
]);

export function wordingOf(card: Card): Wording {
  const title = wordsOf(card.title);
  const text = wordsOf(
    comparedFields
      .map((field) => textOf(card, field))
      .join('\n')
      .slice(0, charactersCompared),
  );
  return {
    title: meaningful(title),
    text: meaningful(text),
    phrases: new Set([...runs(title, 2), ...runs(text, 3)]),
    forbids: title.some((word) => negations.has(word)),
  };
}

/** The part of their words that two lists share, from 0 to 1. */
export function overlap<Word>(some: readonly Word[], others: readonly Word[]): number {
  const known = new Set(others);
  return (2 * some.filter((word) => known.has(word)).length) / (some.length + others.length || 1);
}

/** FNV-1a. */
export function hashOf(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}

function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replaceAll(/[\p{M}'’]/gu, '')
    .toLowerCase();
  // A {{placeholder}} stands where a copy of the card has its own number.
  const filled = plain.replaceAll(/\{\{\w+\}\}/g, ' 0 ');
  // Scripts without spaces have no words to find, so each of their characters is one.
  return filled.match(/[\u3040-\u9fff]|\d+(?:\.\d+)+|[^\P{L}\u3040-\u9fff]+\d*|\p{N}+/gu) ?? [];
}

function meaningful(words: string[]): string[] {
  const stem = (word: string): string => (word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word);
  return [...new Set(words.filter((word) => !fillers.has(word)).map(stem))];
}

function runs(words: string[], length: number): number[] {
  const hashes = words.map((word) => hashOf(word));
  return hashes
    .slice(length - 1)
    .map((_, start) =>
      hashes.slice(start, start + length).reduce((run, hash) => (Math.imul(run, 31) + hash) | 0),
    );
}
