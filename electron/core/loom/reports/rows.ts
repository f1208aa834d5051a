import { currentRevision } from '#core/loom/cards/cards.ts';
import { toSummary, type NodeRow } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import type { Reader } from '#db/store.ts';
import type { Page } from '#shared/fields.ts';
import type { ReportColumn, ReportFilter, ReportRow } from '#shared/operations/loom/reports.ts';
import { iso } from '#shared/time.ts';
import type { Selection } from './selection.ts';

export function columnsOf({ columns = ['type', 'status', 'title'] }: ReportFilter): ReportColumn[] {
  return [...new Set<ReportColumn>(['id', ...columns])];
}

export function readRows(
  db: Reader,
  selection: Selection,
  columns: ReportColumn[],
  limit: number,
  cursor = '0',
): Page<ReportRow> {
  const nodes = db.all(
    selection
      .where('key', '>', readCursor(cursor, 1)[0])
      .orderBy('key')
      .limit(limit + 1),
  );
  return toPage(
    nodes,
    limit,
    ({ key }) => [key],
    (node) => toRow(db, node, columns),
  );
}

function toRow(db: Reader, node: NodeRow, columns: ReportColumn[]): ReportRow {
  const { card, author } = currentRevision(db, node);
  const cells = {
    ...toSummary(node),
    ...card,
    author: author.name,
    closedAt: iso(node.closed_at),
    cancelled: node.cancelled === 1 || undefined,
  };
  return { id: node.id, ...Object.fromEntries(columns.map((column) => [column, cells[column]])) };
}
