import { stringify } from 'csv-stringify/sync';
import type { ReportColumn, ReportRow } from '#shared/operations/loom/reports.ts';

/** A spreadsheet runs a cell that begins so, and some of them skip blanks first. */
const formula = /^\s*[=+\-@＝＋－＠]|^[\t\r]/u;

/** Texts are always quoted, so one with a semicolon stays a single cell where that is the separator. */
export function csvLines(rows: unknown[][]): string {
  const inert = (text: string): string => (formula.test(text) ? `'${text}` : text);
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? inert(cell) : cell)));
  return stringify(cells, { quoted_string: true, record_delimiter: 'windows', cast: { boolean: String } });
}

export function cellsOf(row: ReportRow, columns: ReportColumn[]): unknown[] {
  return columns.map((column) => row[column]).map((cell) => (Array.isArray(cell) ? cell.join('\n') : cell));
}
