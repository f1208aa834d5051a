import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { MatchingLine } from '#renderer/loom/cards/matching-line.tsx';
import { usePages, useRead } from '#renderer/transport/queries.ts';
import { Spacer } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint, Isolated } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/virtual-list.tsx';
import type { Summary } from '#shared/cards.ts';
import type { QueueItem } from '#shared/operations/queue/work.ts';
import { workStatuses, type WorkStatus } from '#shared/vocabulary.ts';
import { PriorityMark, usePriorityDrag } from './priority.tsx';
import styles from './queue.module.css';

export type Work = Summary & Partial<QueueItem>;
type Filter = { project: string | undefined; label: string | undefined };

function Waits({ work: { holder, waitsFor, title } }: { work: Work }): ReactNode {
  const { t } = useTranslation();
  if (holder)
    return (
      <Badge tone="accent" icon={Bot}>
        <Clipped>
          <SessionName session={holder} beside={title} />
        </Clipped>
      </Badge>
    );
  return (
    waitsFor && (
      <Badge tone={waitsFor === 'hold' ? 'attention' : 'neutral'}>{t(`queue.waitsFor.${waitsFor}`)}</Badge>
    )
  );
}

export function WorkList({ items, loadMore }: { items: Work[]; loadMore: () => void }): ReactNode {
  const { t } = useTranslation();
  const { rowProps, targets } = usePriorityDrag();
  return (
    <>
      <VirtualList
        label={t('queue.title')}
        items={items}
        rowHeight={34}
        loadMore={loadMore}
        rowProps={rowProps}
      >
        {(work) => (
          <>
            <PriorityMark priority={work.priority} />
            <span className={styles.id}>
              <Faint>{work.id}</Faint>
            </span>
            <NodeIcon card={work} />
            <Clipped>{work.title}</Clipped>
            <MatchingLine card={work} />
            <span className={styles.extras}>
              {work.labels?.slice(0, 2).map((label) => (
                <Faint key={label}>{label}</Faint>
              ))}
              <Waits work={work} />
            </span>
          </>
        )}
      </VirtualList>
      {targets}
    </>
  );
}

function Column({ status, count, filter }: { status: WorkStatus; count: number; filter: Filter }): ReactNode {
  const { t } = useTranslation();
  const { item } = useNavigation();
  const { rowProps, targets } = usePriorityDrag();
  const pages = usePages('work.list', { status, ...filter });
  const name = t(`cards.status.${status}`);
  return (
    <div className={styles.column}>
      <h2>
        <NodeIcon card={{ type: 'work', status }} /> {name}
        {!filter.label && <Faint>{t('ui.number', { value: count })}</Faint>}
      </h2>
      <Loaded query={pages}>
        {(items) =>
          items.length > 0 && (
            <VirtualList
              label={name}
              items={items}
              rowHeight={80}
              loadMore={pages.loadMore}
              rowProps={rowProps}
              hasKeys={item ? items.some(({ id }) => id === item) : status === 'pending'}
            >
              {(work) => (
                <span className={styles.card}>
                  <Isolated>{work.title}</Isolated>
                  <span>
                    <PriorityMark priority={work.priority} />
                    <Faint>{work.id}</Faint>
                    <Spacer />
                    <Waits work={work} />
                  </span>
                </span>
              )}
            </VirtualList>
          )
        }
      </Loaded>
      {targets}
    </div>
  );
}

export function Board({ filter }: { filter: Filter }): ReactNode {
  return (
    <Loaded query={useRead('stats.today', { project: filter.project })}>
      {({ work }) => (
        <div className={styles.board}>
          {workStatuses
            .filter((status) => status !== 'review' || work.review > 0)
            .map((status) => (
              <Column key={status} status={status} count={work[status]} filter={filter} />
            ))}
        </div>
      )}
    </Loaded>
  );
}
