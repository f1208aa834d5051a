import { SearchX, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { MatchingLine } from '#renderer/loom/cards/matching-line.tsx';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/virtual-list.tsx';
import { harvestAction } from '#renderer/upkeep/imports/import-form.tsx';
import type { NodeType } from '#shared/vocabulary.ts';
import type { Filters } from './filters.tsx';
import styles from './loom.module.css';
import { Standing } from './standing.tsx';

interface Props {
  filters: Filters;
  query: string;
  project: string | undefined;
  onCreate: (type: NodeType) => void;
}

function NoCards({ type, onCreate }: { type: NodeType } & Pick<Props, 'onCreate'>): ReactNode {
  const { t } = useTranslation();
  return (
    <Empty icon={Waypoints} title={t(`loom.none.${type}`)} text={t(`loom.about.${type}`)}>
      <Button variant="primary" onPress={() => onCreate(type)}>
        {t(`cards.new.${type}`)}
      </Button>
      {type === 'rule' && <Button onPress={harvestAction.perform}>{t('imports.harvest')}</Button>}
    </Empty>
  );
}

export function CardList({ filters, query, project, onCreate }: Props): ReactNode {
  const { t } = useTranslation();
  const { standing, topic } = filters;
  const type = filters.type || undefined;
  const status = standing === 'current' ? { current: true } : { status: standing };
  const listed = usePages(
    'node.list',
    { type, ...status, topic: topic || undefined, project, newestFirst: true },
    { enabled: !query },
  );
  const found = usePages('node.search', { query, type, project }, { enabled: query !== '' });
  const pages = query ? found : listed;
  const empty =
    query || topic || standing === 'retired' ? (
      <Empty icon={SearchX} title={t('loom.noMatch')} text={t('loom.noMatchText')} />
    ) : (
      <NoCards type={type ?? 'rule'} onCreate={onCreate} />
    );
  return (
    <Loaded query={pages}>
      {(items) =>
        items.length === 0 ? (
          empty
        ) : (
          <VirtualList label={t('loom.tab.cards')} items={items} rowHeight={34} loadMore={pages.loadMore}>
            {(node) => (
              <>
                <NodeIcon card={node} />
                <Clipped>{node.title}</Clipped>
                <MatchingLine card={node} />
                <Standing node={node} />
                <span className={styles.extras}>
                  {node.topic && <Clipped>{node.topic}</Clipped>}
                  <Faint>{node.id}</Faint>
                </span>
              </>
            )}
          </VirtualList>
        )
      }
    </Loaded>
  );
}
