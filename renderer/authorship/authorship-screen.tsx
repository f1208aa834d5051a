import { BookOpenCheck, PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { usePages } from '#renderer/transport/queries.ts';
import { ScreenFrame, Split } from '#renderer/ui/layout.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { Screen } from '#renderer/ui/screen.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { TwoLines, VirtualList } from '#renderer/ui/virtual-list.tsx';
import { AuthorshipBar } from './authorship-bar.tsx';
import styles from './authorship.module.css';
import { Reader } from './reader.tsx';

function Authorship(): ReactNode {
  const { t } = useTranslation();
  const { item, select } = useNavigation();
  const queue = usePages('review.queue', {});
  const next = queue.data?.[queue.data.findIndex(({ id }) => id === item) + 1]?.id;
  return (
    <ScreenFrame title={t('authorship.title')} tools={<Faint>{t('authorship.question')}</Faint>}>
      <div className={styles.summary}>
        <AuthorshipBar />
      </div>
      <Split detail={item && <Reader key={item} id={item} onReviewed={() => select(next)} />}>
        <Loaded query={queue}>
          {(nodes) =>
            nodes.length === 0 ? (
              <Empty icon={BookOpenCheck} title={t('authorship.empty')} text={t('authorship.emptyText')} />
            ) : (
              <VirtualList
                label={t('authorship.queue')}
                items={nodes}
                rowHeight={52}
                loadMore={queue.loadMore}
              >
                {({ id, title, unreviewed, loads }) => (
                  <TwoLines
                    first={
                      <>
                        <Clipped>{title}</Clipped>
                        <Faint>{id}</Faint>
                      </>
                    }
                    second={
                      <Clipped>
                        {t('authorship.characters', { count: unreviewed })} ·{' '}
                        {t('authorship.loads', { count: loads })}
                      </Clipped>
                    }
                  />
                )}
              </VirtualList>
            )
          }
        </Loaded>
      </Split>
    </ScreenFrame>
  );
}

export const authorshipScreen: Screen = {
  id: 'authorship',
  title: 'authorship.title',
  icon: PenLine,
  key: 'u',
  View: Authorship,
  keys: [{ keys: ['r'], label: 'authorship.mark' }],
};
