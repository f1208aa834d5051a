import type { Report, ReportRow } from '#shared/operations/loom/reports.ts';
import { columns } from './print.ts';
import { listText, tableText, type Texts } from './text.ts';

const widestCell = 100;

function cellText(cell: ReportRow[string]): string {
  const text = [cell ?? ''].flat().join(', ').replaceAll(/\s+/g, ' ');
  return text.length > widestCell ? `${text.slice(0, widestCell - 1).toWellFormed()}…` : text;
}

function filterText({ filter }: Report): string {
  return Object.entries(filter)
    .map(([field, value]) => `--${field} ${String(value)}`)
    .join(' ');
}

export const reportTexts: Texts = {
  'report.list': (page) => tableText(page, '', (report) => [report.name, filterText(report)]),
  'report.run': (report) =>
    listText(report, 'Nothing matches.', (rows) =>
      columns([report.columns, ...rows.map((row) => report.columns.map((column) => cellText(row[column])))]),
    ),
  'report.export': ({ csv }) => csv.trimEnd(),
  'report.save': ({ name }) => `Saved: telar report run "${name}"`,
  'report.remove': (report) => `Forgot "${report.name}", which was: ${filterText(report)}`,
};
