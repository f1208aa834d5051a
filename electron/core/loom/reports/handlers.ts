import { setImmediate } from 'node:timers/promises';
import type { Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { ReportFilter, reportOperations } from '#shared/operations/loom/reports.ts';
import { cellsOf, csvLines } from './csv.ts';
import { columnsOf, readRows } from './rows.ts';
import { allReports, expectUnsaved, removeReport, requireReport, saveReport } from './saved.ts';
import { select } from './selection.ts';

export const reportHandlers: Handlers<typeof reportOperations> = {
  'report.list'(call, { limit, cursor = '0' }) {
    const [offset] = readCursor(cursor, 1);
    return toPage(
      allReports(call).slice(offset),
      limit,
      () => [offset + limit],
      (report) => report,
    );
  },

  'report.run'(call, { limit, cursor, ...question }) {
    const filter = filterOf(call, question);
    const columns = columnsOf(filter);
    return { columns, ...readRows(call.db, select(call, filter), columns, limit, cursor) };
  },

  'report.export': {
    async prepare(stage, question) {
      const filter = stage.read((call) => filterOf(call, question));
      const selection = stage.read((call) => select(call, filter));
      const columns = columnsOf(filter);
      const exported = { csv: csvLines([columns]), rows: 0 };
      // A page at a time, so that other calls are answered meanwhile.
      for (let cursor: string | undefined = '0'; cursor !== undefined; await setImmediate()) {
        const { items, next } = stage.read(({ db }) =>
          readRows(db, selection, columns, limits.pageItems, cursor),
        );
        exported.csv += csvLines(items.map((row) => cellsOf(row, columns)));
        exported.rows += items.length;
        expectExportable(exported.csv);
        cursor = next;
      }
      return () => exported;
    },
  },

  'report.save'(call, { name, onlyNew, ...filter }) {
    if (onlyNew) expectUnsaved(call, name);
    if (filter.node !== undefined) requireNode(call.db, filter.node);
    return saveReport(call, name, filter);
  },
  'report.remove': (call, { name }) => removeReport(call, name),
};

function filterOf(call: ReadCall, { name, ...given }: ReportFilter & { name?: string }): ReportFilter {
  const narrowing = Object.entries(given).filter(([, value]) => value !== undefined);
  return {
    ...(name === undefined ? {} : requireReport(call, name).filter),
    ...Object.fromEntries(narrowing),
  };
}

function expectExportable(csv: string): void {
  if (csv.length <= limits.reportCharacters) return;
  throw new TelarError(
    'too_large',
    say('loom.reportTooLarge', { mebibytes: limits.reportCharacters / 2 ** 20 }),
  );
}
