import { diffArrays } from 'diff';

/** Text that an edit left alone: where it began before, where it begins after, and its length. */
export interface Kept {
  before: number;
  after: number;
  length: number;
}

interface Token {
  text: string;
  start: number;
}

/** What is not matched within these bounds counts as rewritten. */
const mostEdits = 1000;
const mostMilliseconds = 400;

/** A sentence this long is the same sentence wherever it turns up. */
const shortestMoved = 20;
const longestCoincidence = 12;
const longestRespelt = 40;

const sentences = /.*?(?:[.!?]\s+|\n\s*|$)/gs;
const words = /[\p{L}\p{M}\p{N}]+|\s+|./gsu;
const characters = /./gsu;

/**
 * What `after` keeps of `before`: in order, then what moved. Sentences are matched first, then the words of those
 * that changed, then the letters of a respelt word: a diff by letter alone is slow and finds likeness everywhere.
 */
export function align(before: string, after: string): Kept[] {
  const deadline = performance.now() + mostMilliseconds;
  const old = tokenise({ text: before, start: 0 }, sentences);
  const fresh = tokenise({ text: after, start: 0 }, sentences);

  const gapsBetween = (kept: Kept[], from: Token, to: Token, refine: Refine): Kept[] => {
    const end = { before: from.start + from.text.length, after: to.start + to.text.length, length: 0 };
    let last: Kept = { before: from.start, after: to.start, length: 0 };
    return [...kept, end].flatMap((next) => {
      const removed = slice(before, last.before + last.length, next.before);
      const added = slice(after, last.after + last.length, next.after);
      last = next;
      return [
        ...(removed.text && added.text ? refine(removed, added) : []),
        ...(next.length > 0 ? [next] : []),
      ];
    });
  };
  const byLetter: Refine = (from, to) => {
    const longest = Math.max(from.text.length, to.text.length);
    if (longest > longestRespelt) return [];
    const kept = match(tokenise(from, characters), tokenise(to, characters), deadline);
    return 3 * kept.reduce((sum, { length }) => sum + length, 0) >= 2 * longest ? kept : [];
  };
  const byWord: Refine = (from, to) => {
    const kept = match(tokenise(from, words), tokenise(to, words), deadline);
    return gapsBetween(withoutCoincidences(kept, from, to), from, to, byLetter);
  };

  const inPlace = match(old, fresh, deadline);
  const kept = gapsBetween(inPlace, { text: before, start: 0 }, { text: after, start: 0 }, byWord);
  return withMoves(kept, inPlace, old, fresh);
}

type Refine = (removed: Token, added: Token) => Kept[];

function slice(text: string, start: number, end: number): Token {
  return { text: text.slice(start, end), start };
}

function tokenise({ text, start }: Token, pattern: RegExp): Token[] {
  return Array.from(text.matchAll(pattern), (found) => ({ text: found[0], start: start + found.index }));
}

function match(old: Token[], fresh: Token[], deadline: number): Kept[] {
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && old[head]?.text === fresh[head]?.text) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail)?.text === fresh.at(-1 - tail)?.text) tail++;

  // A token that the other side lacks cannot match, and leaving it out keeps a long insertion cheap.
  const middles = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)] as const;
  const from = alsoIn(middles[0], middles[1]);
  const to = alsoIn(middles[1], middles[0]);
  const timeout = deadline - performance.now();
  const changes =
    timeout > 0 ? diffArrays(textsOf(from), textsOf(to), { maxEditLength: mostEdits, timeout }) : [];

  const kept: Kept[] = [];
  const keep = (olds: Token[], news: Token[]): void =>
    olds.forEach(({ text, start }, index) => extend(kept, start, (news[index] as Token).start, text.length));
  keep(old.slice(0, head), fresh.slice(0, head));
  let [inOld, inNew] = [0, 0];
  for (const { added, removed, count } of changes ?? []) {
    if (!added && !removed) keep(from.slice(inOld, inOld + count), to.slice(inNew, inNew + count));
    if (!added) inOld += count;
    if (!removed) inNew += count;
  }
  keep(old.slice(old.length - tail), fresh.slice(fresh.length - tail));
  return kept;
}

function textsOf(tokens: Token[]): string[] {
  return tokens.map(({ text }) => text);
}

function alsoIn(tokens: Token[], others: Token[]): Token[] {
  const known = new Set(textsOf(others));
  return tokens.filter(({ text }) => known.has(text));
}

function extend(kept: Kept[], before: number, after: number, length: number): void {
  const last = kept.at(-1);
  if (last && last.before + last.length === before && last.after + last.length === after)
    last.length += length;
  else kept.push({ before, after, length });
}

/** A blank or a "the" that survives between two longer rewrites is chance, not the earlier author's work. */
function withoutCoincidences(kept: Kept[], from: Token, to: Token): Kept[] {
  const start = { before: from.start, after: to.start, length: 0 };
  const end = { before: from.start + from.text.length, after: to.start + to.text.length, length: 0 };
  const apart = (first: Kept, second: Kept): number =>
    Math.max(second.before - first.before, second.after - first.after) - first.length;
  return kept.filter((run, index) => {
    const changed = Math.min(apart(kept[index - 1] ?? start, run), apart(run, kept[index + 1] ?? end));
    return run.length > Math.min(changed, longestCoincidence);
  });
}

/** Adds the sentences that only changed place. They win over any words that were matched inside them. */
function withMoves(kept: Kept[], inPlace: Kept[], old: Token[], fresh: Token[]): Kept[] {
  const left = new Map(outside(old, inPlace, 'before').map(({ text, start }) => [text.trimEnd(), start]));
  const moves = outside(fresh, inPlace, 'after').flatMap(({ text, start }): Kept[] => {
    const { length } = text.trimEnd();
    const before = left.get(text.trimEnd());
    return before === undefined || length < shortestMoved ? [] : [{ before, after: start, length }];
  });
  return [...kept, ...moves];
}

function outside(tokens: Token[], runs: Kept[], side: 'before' | 'after'): Token[] {
  const rest = runs.values();
  let run = rest.next().value;
  return tokens.filter(({ start }) => {
    while (run && run[side] + run.length <= start) run = rest.next().value;
    return run === undefined || start < run[side];
  });
}
