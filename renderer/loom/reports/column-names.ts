import { useTranslation } from 'react-i18next';
import type { ReportColumn } from '#shared/operations/loom/reports.ts';
import { nodeColumns } from '#shared/reports.ts';

function isOfNode(column: ReportColumn): column is (typeof nodeColumns)[number] {
  return nodeColumns.some((each) => each === column);
}

export function useColumnName(): (column: ReportColumn) => string {
  const { t } = useTranslation();
  return (column) => {
    if (isOfNode(column)) return t(`reports.column.${column}`);
    return column === 'title' || column === 'body' ? t(`cards.${column}`) : t(`cards.field.${column}`);
  };
}
