import picomatch from 'picomatch';

const anyDepth = '**';
const wildcard = /[*?[\]{}()]/;

/** Whether a project-relative path is covered by a glob, or lies in a folder that is. */
export function covers(globs: string[], path: string): boolean {
  const patterns = globs
    .map((glob) => segmentsOf(glob).join('/') || anyDepth)
    .flatMap((glob) => [glob, `${glob}/**`]);
  return patterns.length > 0 && picomatch.isMatch(path, patterns, { dot: true });
}

/** Whether some file could be covered by both globs. Where that is hard to tell, the answer is yes. */
export function mayOverlap(one: string, other: string): boolean {
  const [left, right] = [coveredSegments(one), coveredSegments(other)];
  // Entry j of row i says that the first i segments of `left` and the first j of `right` can spell one path.
  let above: boolean[] = [];
  for (let i = 0; i <= left.length; i++) {
    const row: boolean[] = [];
    for (let j = 0; j <= right.length; j++) {
      const [lastLeft, lastRight] = [left[i - 1], right[j - 1]];
      const byLeft = above[j] && (lastLeft === anyDepth || right[j] === anyDepth);
      const byRight = row[j - 1] && (lastRight === anyDepth || left[i] === anyDepth);
      const byBoth = above[j - 1] && lastLeft && lastRight && segmentsMayMeet(lastLeft, lastRight);
      row.push((i === 0 && j === 0) || Boolean(byLeft || byRight || byBoth));
    }
    above = row;
  }
  return above.at(-1) === true;
}

function segmentsOf(glob: string): string[] {
  return glob.split('/').filter((segment) => segment !== '' && segment !== '.');
}

function coveredSegments(glob: string): string[] {
  const segments = segmentsOf(glob);
  // A brace that spans folders, as in {src/a,lib/b}, is taken as anything from there on.
  const spanning = segments.findIndex((segment) => segment.split('{').length !== segment.split('}').length);
  if (spanning !== -1) return [...segments.slice(0, spanning), anyDepth];
  // `src/api` and `src/*` may be folders, and cover what is in them. A name with an ending is taken for a file.
  return /[^.]\.[^.*]+$/.test(segments.at(-1) ?? '') ? segments : [...segments, anyDepth];
}

function segmentsMayMeet(one: string, other: string): boolean {
  if (one === other) return true;
  if (!wildcard.test(one)) return picomatch.isMatch(one, other, { dot: true });
  if (!wildcard.test(other)) return picomatch.isMatch(other, one, { dot: true });
  return alternatives(one).some((a) => alternatives(other).some((b) => endsAgree(a, b)));
}

/** Opens the first brace of a segment: a.{ts,js} gives a.ts and a.js. */
function alternatives(segment: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(segment) ?? [];
  return choices?.includes(',')
    ? choices.split(',').map((choice) => `${before}${choice}${after}`)
    : [segment];
}

/** Two patterns can match one name only if their fixed beginnings agree, and their fixed endings too. */
function endsAgree(one: string, other: string): boolean {
  const [oneParts, otherParts] = [one.split(wildcard), other.split(wildcard)];
  const [oneHead = '', otherHead = ''] = [oneParts[0], otherParts[0]];
  const [oneTail = '', otherTail = ''] = [oneParts.at(-1), otherParts.at(-1)];
  return (
    (oneHead.startsWith(otherHead) || otherHead.startsWith(oneHead)) &&
    (oneTail.endsWith(otherTail) || otherTail.endsWith(oneTail))
  );
}
