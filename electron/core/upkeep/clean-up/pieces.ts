import { telarAuthor } from '#core/loom/authorship/author.ts';
import type { Span } from '#core/loom/authorship/spans.ts';

/** A text, or an entry of a list, with the author of each of its UTF-16 units. */
export interface Piece {
  text: string;
  units: (Span | undefined)[];
}

interface Block extends Piece {
  /** The line breaks before it. The first of a text has none. */
  gap?: Piece;
}

/** A line, except that a block of code or a table stays whole: their lines repeat, and mean nothing alone. */
const blockPattern = /^[ \t]*(```|~~~)[^]*?(?:\n[ \t]*\1.*|$(?![^]))|^\|.*(?:\n\|.*)*|^.*\S.*/gm;
const listMarker = /^(?:[-*+]|\d+[.)])\s+/;

export function byTelar(text: string): Piece {
  return {
    text,
    units: Array.from({ length: text.length }, () => [1, telarAuthor.kind, telarAuthor.name, 0]),
  };
}

export function joined(pieces: Piece[], separator = ''): Piece {
  const parts = pieces.flatMap((piece, index) => (index === 0 ? [piece] : [byTelar(separator), piece]));
  return { text: parts.map(({ text }) => text).join(''), units: parts.flatMap(({ units }) => units) };
}

export function part({ text, units }: Piece, start: number, end: number): Piece {
  return { text: text.slice(start, end), units: units.slice(start, end) };
}

/** `own` in its order, with each entry that only `theirs` has before the shared one that follows it there. */
export function interleaved<Entry extends Piece>(own: Entry[], theirs: Entry[]): Entry[] {
  const wording = ({ text }: Piece): string => text.trim().replace(listMarker, '');
  // A step may be meant twice, so each of one list stands for one of the other.
  const unmatched = Map.groupBy([...own.keys()].reverse(), (place) => wording(own[place] as Entry));
  const before = new Map<number, Entry[]>();
  let waiting: Entry[] = [];
  let reached = -1;
  for (const entry of theirs) {
    const place = unmatched.get(wording(entry))?.pop();
    if (place === undefined) waiting.push(entry);
    else if (place > reached) {
      before.set(place, waiting);
      [waiting, reached] = [[], place];
    }
  }
  return [...own.flatMap((entry, place) => [...(before.get(place) ?? []), entry]), ...waiting];
}

export function interleavedText(own: Piece, theirs: Piece): Piece {
  const owned = blocksOf(own);
  const blocks = interleaved(owned, blocksOf(theirs));
  if (blocks.length === owned.length) return own;
  return joined(
    blocks.flatMap((block, index) => (index === 0 ? [block] : [block.gap ?? byTelar('\n\n'), block])),
  );
}

function blocksOf(piece: Piece): Block[] {
  let end: number | undefined;
  return [...piece.text.matchAll(blockPattern)].map(({ 0: text, index }) => {
    const gap = end === undefined ? undefined : part(piece, end, index);
    end = index + text.length;
    return { ...part(piece, index, end), gap };
  });
}
