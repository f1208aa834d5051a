import type { Author } from './author.ts';
import { edge, tellingIn, type Print, type Span } from './text.ts';

/** Lines of a file with their surroundings, and none of their text. A null author says nothing about its line. */
export interface Passage {
  prints: Print[];
  authors: (Author | null)[];
}

/** So many lines on either side always go with a passage, and up to `widest` until one of them tells the place. */
export const surroundings = { least: 3, widest: 8 };
/** To store a longer one would keep other calls waiting. */
const longest = 1000;

/** All of a file, with its edges. */
export const wholeOf = ({ prints, authors }: Passage): Passage => ({
  prints: [edge, ...prints, edge],
  authors: [null, ...authors, null],
});

/** The passages that hold these spans of a file, which come in order. An empty one is where lines were taken out. */
export function passagesAround(file: Passage, spans: Span[]): Passage[] {
  if (spans.length === 0) return [];
  const { prints, authors } = wholeOf(file);
  const telling = tellingIn(prints);
  const reach = (from: number, step: 1 | -1): number => {
    let count = 1;
    while (count < surroundings.widest && !telling.has(prints[from + step * (count - 1)] ?? edge)) count++;
    return Math.max(count, surroundings.least);
  };

  const wide: Span[] = [];
  for (const span of spans) {
    const [start, end] = [span.start + 1 - reach(span.start, -1), span.end + 1 + reach(span.end + 1, 1)];
    const last = wide.at(-1);
    if (last && last.end >= start) last.end = Math.max(last.end, end);
    else wide.push({ start: Math.max(start, 0), end });
  }
  return wide.flatMap(({ start, end }) =>
    Array.from({ length: Math.ceil((Math.min(end, prints.length) - start) / longest) }, (_, part) => {
      const from = start + part * longest;
      const to = Math.min(end, from + longest + 2 * surroundings.widest);
      return { prints: prints.slice(from, to), authors: authors.slice(from, to) };
    }),
  );
}
