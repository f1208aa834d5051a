/** Keys or shares as they are typed from paper, where one may take two lines. With no TELAR, a line is one. */
export function splitPrinted(typed: string): string[] {
  return typed
    .split(/telar/i.test(typed) ? /(?=telar)/i : '\n')
    .map((piece) => piece.trim())
    .filter((piece) => piece !== '');
}
