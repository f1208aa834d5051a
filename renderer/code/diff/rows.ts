import type { FileDiffMetadata, SelectedLineRange, SelectionSide } from '@pierre/diffs';
import type { Lines } from './model.ts';

export interface Row {
  side: SelectionSide;
  line: number;
  isChange: boolean;
}

export const librarySides = { old: 'deletions', new: 'additions' } as const;

/** The lines of a file's hunks, in the order of a unified diff. An unchanged one counts as of the new side. */
export function rowsOf({ hunks }: FileDiffMetadata): Row[] {
  return hunks.flatMap(({ hunkContent, additionStart, deletionStart }) => {
    const next = { additions: additionStart, deletions: deletionStart };
    const take = (side: SelectionSide, length: number, isChange: boolean): Row[] =>
      Array.from({ length }, () => ({ side, line: next[side]++, isChange }));
    return hunkContent.flatMap((part) => {
      if (part.type === 'change')
        return [...take('deletions', part.deletions, true), ...take('additions', part.additions, true)];
      next.deletions += part.lines;
      return take('additions', part.lines, false);
    });
  });
}

/** The row of a line. For one that lies between hunks, the next that there is. */
export function indexOf(rows: Row[], line: number, side: SelectionSide = 'additions'): number {
  return rows.findIndex((row) => row.side === side && row.line >= line);
}

/** A comment is on one side. Of a range that spans both, it takes the new one's lines. */
export function linesOf(path: string, diff: FileDiffMetadata, range: SelectedLineRange): Lines {
  const { start, end, side = 'additions', endSide = side } = range;
  if (side === endSide)
    return {
      path,
      side: side === 'deletions' ? 'old' : 'new',
      line: Math.min(start, end),
      endLine: Math.max(start, end),
    };
  const rows = rowsOf(diff);
  const ends = [indexOf(rows, start, side), indexOf(rows, end, endSide)].map((at) =>
    at < 0 ? rows.length : at,
  );
  const lines = rows
    .slice(Math.min(...ends), Math.max(...ends) + 1)
    .flatMap((row) => (row.side === 'additions' ? row.line : []));
  lines.push(side === 'additions' ? start : end);
  return { path, side: 'new', line: Math.min(...lines), endLine: Math.max(...lines) };
}
