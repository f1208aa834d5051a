import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NodeLine } from '#renderer/loom/cards/card-marks.tsx';
import { RelationRow } from '#renderer/loom/cards/relation-row.tsx';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { LinkRow, Rows, Section } from '#renderer/ui/layout.tsx';
import { Problem } from '#renderer/ui/states.tsx';

const limit = 30;

export function Links({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const pages = usePages('node.links', { id, limit });
  if (!pages.data?.length) return <Problem error={pages.error} onRetry={pages.refetch} />;
  return (
    <Section title={t('cards.links')}>
      <Rows>
        {pages.data.map(({ other, ...link }) => (
          <RelationRow
            key={`${link.from} ${link.relation} ${link.to}`}
            link={link}
            other={other}
            isRemovable
          />
        ))}
      </Rows>
      {pages.hasMore && <Button onPress={pages.loadMore}>{t('ui.showMore')}</Button>}
      <Problem error={pages.error} onRetry={pages.refetch} />
    </Section>
  );
}

export function Mentions({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const pages = usePages('node.mentions', { id, limit });
  if (!pages.data?.length) return <Problem error={pages.error} onRetry={pages.refetch} />;
  return (
    <Section title={t('loom.mentions')}>
      <Rows>
        {pages.data.map((node) => (
          <LinkRow key={node.id} to={node.id}>
            <NodeLine node={node} />
          </LinkRow>
        ))}
      </Rows>
      {pages.hasMore && <Button onPress={pages.loadMore}>{t('ui.showMore')}</Button>}
    </Section>
  );
}
