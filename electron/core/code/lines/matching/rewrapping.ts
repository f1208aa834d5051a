import type { Hunk } from './hunks.ts';

/** How far ahead, among the lines that a hunk removed, the start of a new line is looked for. */
const mostTried = 50;

/** The lines of a hunk that are the old ones, broken at other places. Both texts come with their blanks taken out. */
export function* rewrappedIn(before: string[], after: string[], { removed, added }: Hunk): Generator<Hunk> {
  let old = removed.start;
  for (let fresh = added.start; fresh < added.end;) {
    let same: Hunk | undefined;
    for (let from = old; !same && from < Math.min(removed.end, old + mostTried); from++)
      same = sameFrom(before, after, from, fresh);
    if (same) yield same;
    old = same?.removed.end ?? old;
    fresh = same?.added.end ?? fresh + 1;
  }
}

/** Reads on in both texts until they end a line together, or differ. */
function sameFrom(before: string[], after: string[], old: number, fresh: number): Hunk | undefined {
  const [removed, added] = [
    { start: old, end: old + 1 },
    { start: fresh, end: fresh + 1 },
  ];
  let [left, right] = [before[old], after[fresh]];
  if (!left || !right) return undefined;
  while (left !== undefined && right !== undefined) {
    if (left === right) return { removed, added };
    if (left.startsWith(right)) [left, right] = [left.slice(right.length), after[added.end++]];
    else if (right.startsWith(left)) [left, right] = [before[removed.end++], right.slice(left.length)];
    else return undefined;
  }
  return undefined;
}
