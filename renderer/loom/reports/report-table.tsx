import { Table } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { dayFields } from '#renderer/loom/cards/field-text.ts';
import { usePages, useRead } from '#renderer/transport/queries.ts';
import { DetailPane, Fact, Facts, Spacer, Split } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Clipped } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { useDay } from '#renderer/ui/time.tsx';
import { VirtualList } from '#renderer/ui/virtual-list.tsx';
import type { ReportColumn, ReportRow } from '#shared/operations/loom/reports.ts';
import { useColumnName } from './column-names.ts';
import styles from './reports.module.css';

const moments = new Set<ReportColumn>(['createdAt', 'updatedAt', 'closedAt']);

function Cell({ row, column }: { row: ReportRow; column: ReportColumn }): ReactNode {
  const { t } = useTranslation();
  const day = useDay();
  const value = row[column];
  if (value === undefined || typeof value === 'boolean') return value ? '✓' : null;
  if (dayFields.has(column)) return day(String(value));
  return moments.has(column) ? t('ui.moment', { at: new Date(String(value)) }) : [value].flat().join('\n');
}

function Line({
  columns,
  children,
}: {
  columns: ReportColumn[];
  children: (column: ReportColumn) => ReactNode;
}): ReactNode {
  return columns.map((column) => (
    <span key={column} className={styles.cell} data-column={column}>
      <Clipped>{children(column)}</Clipped>
    </span>
  ));
}

export function ReportTable(question: { name: string; node: string | undefined }): ReactNode {
  const { t } = useTranslation();
  const { item } = useNavigation();
  const nameOf = useColumnName();
  const pages = usePages('report.run', question);
  const columns = useRead('report.run', { ...question, limit: 1 }).data?.columns ?? [];
  const selected = pages.data?.find(({ id }) => id === item);

  const detail = selected && (
    <DetailPane
      label={selected.id}
      bar={
        <>
          <NodeLink id={selected.id} />
          <Spacer />
        </>
      }
    >
      <Facts>
        {columns
          .filter((column) => column !== 'id' && selected[column] !== undefined)
          .map((column) => (
            <Fact key={column} name={nameOf(column)}>
              <span className={styles.whole}>
                <Cell row={selected} column={column} />
              </span>
            </Fact>
          ))}
      </Facts>
    </DetailPane>
  );
  return (
    <Split detail={detail}>
      <Loaded query={pages}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={Table} title={t('reports.empty')} text={t('reports.emptyText')} />
          ) : (
            <>
              <div className={styles.heading}>
                <Line columns={columns}>{nameOf}</Line>
              </div>
              <VirtualList label={t('reports.rows')} items={rows} rowHeight={32} loadMore={pages.loadMore}>
                {(row) => <Line columns={columns}>{(column) => <Cell row={row} column={column} />}</Line>}
              </VirtualList>
            </>
          )
        }
      </Loaded>
    </Split>
  );
}
