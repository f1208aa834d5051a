import type { CodeView, CodeViewLineSelection } from '@pierre/diffs';
import type { ShownFile } from './files.ts';
import { headerHeight } from './library.ts';
import { indexOf, rowsOf, type Row } from './rows.ts';

export type View = CodeView<string, undefined>;

export function selecting(id: string, { line, side }: Pick<Row, 'line' | 'side'>): CodeViewLineSelection {
  return { id, range: { start: line, end: line, side, endSide: side } };
}

/** Whether any of a file is in sight below the header that sticks, or with `row`, that line of it. */
export function isInSight(view: View, id: string, row?: Pick<Row, 'line' | 'side'>): boolean {
  const place = view.getScrollTargetRect(
    row ? { type: 'line', id, lineNumber: row.line, side: row.side } : { type: 'item', id },
  );
  if (place === undefined) return false;
  const top = place.top + view.getItemTopOffset() - view.getScrollTop();
  return top + place.height > (row ? headerHeight : 0) && top < view.getHeight();
}

/** Where the arrow keys begin: at the first change in sight, or else at the next one. */
export function firstRow(view: View, open: ShownFile[]): CodeViewLineSelection | undefined {
  const file = open.find(({ diff }) => diff.hunks.length > 0);
  if (file === undefined) return undefined;
  const rows = rowsOf(file.diff);
  const seen = rows.filter((row) => isInSight(view, file.id, row));
  const row = seen.find(({ isChange }) => isChange) ?? seen[0] ?? rows.find(({ isChange }) => isChange);
  return row && selecting(file.id, row);
}

/** One line up or down, and on into the next open file. A range that `grows` stays within its file. */
export function stepped(
  { id, range }: CodeViewLineSelection,
  open: ShownFile[],
  step: 1 | -1,
  grows: boolean,
): CodeViewLineSelection | undefined {
  const files = open.filter(({ diff }) => diff.hunks.length > 0);
  const position = files.findIndex((file) => file.id === id);
  const rows = files[position] ? rowsOf(files[position].diff) : [];
  const at = indexOf(rows, range.end, range.endSide ?? range.side);
  const isBetweenHunks = rows[at]?.line !== range.end;
  const row = rows[(at < 0 ? rows.length : at) + (isBetweenHunks && step > 0 ? 0 : step)];
  if (row) return grows ? { id, range: { ...range, end: row.line, endSide: row.side } } : selecting(id, row);
  const next = grows ? undefined : files[position + step];
  const edge = next && rowsOf(next.diff).at(step > 0 ? 0 : -1);
  return next && edge && selecting(next.id, edge);
}
