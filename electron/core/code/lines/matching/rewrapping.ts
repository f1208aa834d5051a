import { forEachUnhurried } from '#core/kernel/dispatch/unhurried.ts';
import type { Hunk } from './hunks.ts';
import { lengthOf, positionsIn, type Text } from './text.ts';

/** Gives a line of a text without its formatting, or undefined past the end. */
type BareLines = (at: number) => string | undefined;

/** How far ahead, among the lines that a hunk removed, the start of a new line is looked for. */
const mostTried = 50;

/** The lines of these hunks that are the old ones, broken at other places. `formatting` matches what may differ. */
export async function rewrappedIn(
  before: Text,
  after: Text,
  hunks: Hunk[],
  formatting: RegExp,
): Promise<Hunk[]> {
  const [was, is] = [bareLinesOf(before, formatting), bareLinesOf(after, formatting)];
  const found: Hunk[] = [];
  const candidates = hunks
    .filter(({ removed }) => lengthOf(removed) > 0)
    .flatMap(({ removed, added }) => positionsIn([added]).map((fresh) => ({ removed, fresh })));
  await forEachUnhurried(candidates, ({ removed, fresh }) => {
    const last = found.at(-1);
    if (last && fresh < last.added.end) return;
    const first = Math.max(removed.start, last?.removed.end ?? 0);
    for (let old = first; old < Math.min(removed.end, first + mostTried); old++) {
      const same = sameFrom(was, is, old, fresh);
      if (same) return void found.push(same);
    }
  });
  return found;
}

function bareLinesOf({ lines }: Text, formatting: RegExp): BareLines {
  const bare = new Map<number, string | undefined>();
  return (at) => bare.get(at) ?? bare.set(at, lines[at]?.replace(formatting, '')).get(at);
}

/** Reads on in both texts until they end a line together, or differ. */
function sameFrom(was: BareLines, is: BareLines, old: number, fresh: number): Hunk | undefined {
  let [left, right, oldEnd, freshEnd] = [was(old), is(fresh), old + 1, fresh + 1];
  if (!left || !right) return undefined;
  while (left !== undefined && right !== undefined) {
    if (left === right)
      return { removed: { start: old, end: oldEnd }, added: { start: fresh, end: freshEnd } };
    if (left.startsWith(right)) [left, right] = [left.slice(right.length), is(freshEnd++)];
    else if (right.startsWith(left)) [left, right] = [was(oldEnd++), right.slice(left.length)];
    else return undefined;
  }
  return undefined;
}
