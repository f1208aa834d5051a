import type { Text } from './text.ts';

/** `human`, `unknown`, or the key of an AI's row in `line_authors`. */
export type Author = number;

export const human: Author = -1;
export const unknown: Author = 0;
/** An AI that has no row yet. */
export const newAi: Author = Number.MAX_SAFE_INTEGER;

export const isAi = (author: Author): boolean => author > unknown;

/** Where two authors are possible, the doubt never goes in favour of `human`. Between equals it is the first. */
export const leastVouched = (first: Author, second: Author): Author =>
  Math.sign(second) > Math.sign(first) ? second : first;

export interface AuthoredText extends Text {
  authors: Author[];
}

/** Each value once, with how often it repeats. */
export function runsOf<Value>(values: Value[]): [Value, number][] {
  const runs: [Value, number][] = [];
  for (const value of values) {
    const last = runs.at(-1);
    if (last?.[0] === value && last !== undefined) last[1]++;
    else runs.push([value, 1]);
  }
  return runs;
}

export const packed = (authors: (Author | null)[]): string => JSON.stringify(runsOf(authors));

export function unpacked<Value extends Author | null>(json: string): Value[] {
  const values: Value[] = [];
  for (const [value, count] of JSON.parse(json) as [Value, number][])
    for (let left = count; left > 0; left--) values.push(value);
  return values;
}
