import { BookOpenCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { usePages, type Pages } from '#renderer/transport/queries.ts';
import { Split } from '#renderer/ui/layout.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { TwoLines, VirtualList } from '#renderer/ui/virtual-list.tsx';
import type { UnreadNode } from '#shared/operations/loom/authorship.ts';
import { AuthorshipBar } from './authorship-bar.tsx';
import styles from './authorship.module.css';
import { Breakdowns } from './breakdowns.tsx';
import { Reader } from './reader.tsx';
import { MonologueWarning, Trend } from './trend.tsx';

function UnreadRow({ node: { id, title, unreviewed, loads } }: { node: UnreadNode }): ReactNode {
  const { t } = useTranslation();
  const size =
    unreviewed === 0 ? t('authorship.onlyRemoved') : t('authorship.characters', { count: unreviewed });
  return (
    <TwoLines
      first={
        <>
          <Clipped>{title}</Clipped>
          <Faint>{id}</Faint>
        </>
      }
      second={
        <Clipped>{loads === 0 ? size : `${size} · ${t('authorship.loads', { count: loads })}`}</Clipped>
      }
    />
  );
}

function ReadingQueue({ queue }: { queue: Pages<UnreadNode> }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.queue}>
      <h2>{t('authorship.queue')}</h2>
      <Loaded query={queue}>
        {(nodes) =>
          nodes.length === 0 ? (
            <Empty icon={BookOpenCheck} title={t('authorship.empty')} text={t('authorship.emptyText')} />
          ) : (
            <VirtualList label={t('authorship.queue')} items={nodes} rowHeight={52} loadMore={queue.loadMore}>
              {(node) => <UnreadRow node={node} />}
            </VirtualList>
          )
        }
      </Loaded>
    </div>
  );
}

export function LoomAuthorship(): ReactNode {
  const { item, select } = useNavigation();
  const queue = usePages('review.queue', {});
  const next = queue.data?.[queue.data.findIndex(({ id }) => id === item) + 1]?.id;
  return (
    <div className={styles.screen}>
      <div className={styles.summary}>
        {!item && (
          <>
            <MonologueWarning />
            <Trend />
          </>
        )}
        <AuthorshipBar />
      </div>
      <Split detail={item && <Reader key={item} id={item} onReviewed={() => select(next)} />}>
        <div className={styles.columns}>
          <ReadingQueue queue={queue} />
          {!item && <Breakdowns />}
        </div>
      </Split>
    </div>
  );
}
