import { writtenFields } from '#core/loom/authorship/spans.ts';
import type { Card } from '#shared/cards.ts';

const charactersBefore = 30;
const charactersShown = 120;

/** Where a term begins in a text, as the index would find it: whole words but for the last, in any case or accent. */
export type Finder = (text: string) => number;

export function finderOf(term: string): Finder {
  const words = folded(term).match(/[\p{L}\p{N}]+/gu) ?? [];
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${words.join('[^\\p{L}\\p{N}]+')}`, 'u');
  return (text) => folded(text).search(pattern);
}

export function folded(text: string): string {
  return text.normalize('NFD').replaceAll(/\p{M}/gu, '').toLowerCase();
}

export function textsOf(card: Card): string[] {
  return writtenFields(card, '\n').flatMap(([field, text]) => (field === 'title' ? [] : [text]));
}

/** The first line that holds a term, from a little before it. */
export function matchingLine(texts: string[], find: Finder): string | undefined {
  const line = texts
    .find((text) => find(text) !== -1)
    ?.split('\n')
    .find((each) => find(each) !== -1)
    ?.trim();
  if (line === undefined || line.length <= charactersShown) return line;
  const from = Math.max(find(line) - charactersBefore, 0);
  const to = from + charactersShown;
  return `${from > 0 ? '…' : ''}${line.slice(from, to).toWellFormed()}${to < line.length ? '…' : ''}`;
}
