import { memoised } from '#shared/memoised.ts';
import { anyDepth, matcherOf, segmentsOf, wildcard } from './globs.ts';

interface Segment {
  text: string;
  /** For a pattern, the fixed beginning and ending of each of its alternatives. */
  ends?: [head: string, tail: string][];
}

/** The first of `taken` that could cover a file that one of `wanted` does. Where that is hard to tell, it could. */
export function firstOverlap(taken: string[], wanted: string[]): string | undefined {
  const shapes = wanted.map(shapeOf);
  return taken.find((glob) => {
    const shape = shapeOf(glob);
    return shapes.some((each) => shapesMayMeet(each, shape));
  });
}

const shapeOf = memoised((glob): Segment[] =>
  coveredSegments(glob).map((text) => ({
    text,
    ends: wildcard.test(text) ? alternatives(text).map(endsOf) : undefined,
  })),
);

function shapesMayMeet(left: Segment[], right: Segment[]): boolean {
  if (partAtAnEnd(left, right, 0, 1) || partAtAnEnd(left, right, -1, -1)) return false;
  // Entry j of row i says that the first i segments of `left` and the first j of `right` can spell one path.
  let above: boolean[] = [];
  for (let i = 0; i <= left.length; i++) {
    const row: boolean[] = [];
    for (let j = 0; j <= right.length; j++) {
      const [lastLeft, lastRight] = [left[i - 1], right[j - 1]];
      const byLeft = above[j] && (lastLeft?.text === anyDepth || right[j]?.text === anyDepth);
      const byRight = row[j - 1] && (lastRight?.text === anyDepth || left[i]?.text === anyDepth);
      const byBoth = above[j - 1] && lastLeft && lastRight && segmentsMayMeet(lastLeft, lastRight);
      row.push((i === 0 && j === 0) || Boolean(byLeft || byRight || byBoth));
    }
    above = row;
  }
  return above.at(-1) === true;
}

/** Nearly all globs differ before their first `**` or after their last, and that is quick to see. */
function partAtAnEnd(left: Segment[], right: Segment[], from: number, step: number): boolean {
  for (let at = from; ; at += step) {
    const one = left.at(at);
    const other = right.at(at);
    if (!one || !other || one.text === anyDepth || other.text === anyDepth) return false;
    if (!segmentsMayMeet(one, other)) return true;
  }
}

function coveredSegments(glob: string): string[] {
  const segments = segmentsOf(glob);
  // A brace that spans folders, as in {src/a,lib/b}, is taken as anything from there on.
  const spanning = segments.findIndex((segment) => segment.split('{').length !== segment.split('}').length);
  if (spanning !== -1) return [...segments.slice(0, spanning), anyDepth];
  // `src/api` and `src/*` may be folders, and cover what is in them. A name with an ending is taken for a file.
  return /[^.]\.[^.*]+$/.test(segments.at(-1) ?? '') ? segments : [...segments, anyDepth];
}

/** Two patterns can match one name only if their fixed beginnings agree, and their fixed endings too. */
function segmentsMayMeet(one: Segment, other: Segment): boolean {
  if (one.text === other.text) return true;
  if (!one.ends) return other.ends !== undefined && matcherOf(other.text)(one.text);
  if (!other.ends) return matcherOf(one.text)(other.text);
  const { ends } = other;
  return one.ends.some(([head, tail]) =>
    ends.some(
      ([otherHead, otherTail]) =>
        (head.startsWith(otherHead) || otherHead.startsWith(head)) &&
        (tail.endsWith(otherTail) || otherTail.endsWith(tail)),
    ),
  );
}

/** Opens the first brace of a segment: a.{ts,js} gives a.ts and a.js. */
function alternatives(segment: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(segment) ?? [];
  return choices?.includes(',')
    ? choices.split(',').map((choice) => `${before}${choice}${after}`)
    : [segment];
}

function endsOf(pattern: string): [head: string, tail: string] {
  const fixed = pattern.split(wildcard);
  return [fixed[0] ?? '', fixed.at(-1) ?? ''];
}
