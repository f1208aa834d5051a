import type { Passage } from '#shared/operations/loom/authorship.ts';

/** Characters of text already read that stay on each side of a change. */
const context = 80;

export function isNews({ share, removed }: Passage): boolean {
  return removed === true || share === 'aiUnreviewed';
}

/** The passages that are news, each with some words around it. `undefined` stands for what is left out. */
export function excerpts(passages: Passage[]): (Passage | undefined)[] {
  const stretches: Passage[][] = [];
  for (const passage of passages) {
    const last = stretches.at(-1);
    if (last && last.slice(0, 1).some(isNews) === isNews(passage)) last.push(passage);
    else stretches.push([passage]);
  }
  return stretches.flatMap((stretch, index) => {
    const text = stretch.map((passage) => passage.text).join('');
    const headEnd = index === 0 ? 0 : text.lastIndexOf(' ', context) + 1;
    const tailStart = index === stretches.length - 1 ? text.length : text.indexOf(' ', text.length - context);
    if (stretch.some(isNews) || text.length <= 3 * context) return stretch;
    const tail = tailStart < 0 ? [] : between(stretch, tailStart, text.length);
    return [...between(stretch, 0, headEnd), undefined, ...tail];
  });
}

function between(passages: Passage[], from: number, to: number): Passage[] {
  let start = 0;
  return passages.flatMap((passage) => {
    const text = passage.text.slice(Math.max(0, from - start), Math.max(0, to - start));
    start += passage.text.length;
    return text === '' ? [] : [{ ...passage, text }];
  });
}
