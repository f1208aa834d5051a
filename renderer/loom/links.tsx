import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NodeLine } from '#renderer/nodes/node-marks.tsx';
import { call } from '#renderer/transport/call.ts';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { LinkRow, Rows, Section } from '#renderer/ui/layout.tsx';
import { Problem } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';

const limit = 30;

export function Links({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const pages = usePages('node.links', { id, limit });
  const groups = Map.groupBy(pages.data ?? [], ({ from, relation }) =>
    t(`nodes.${from === id ? 'outgoing' : 'incoming'}.${relation}`),
  );
  return (
    <>
      {[...groups].map(([title, links]) => (
        <Section key={title} title={title}>
          <Rows>
            {links.map(({ other, ...link }) => (
              <LinkRow
                key={other.id}
                to={other.id}
                action={
                  <Button
                    variant="quiet"
                    icon={X}
                    aria-label={t('loom.unlink', { id: other.id })}
                    onPress={() => reportFailure(call('link.remove', link))}
                  />
                }
              >
                <NodeLine node={other} />
              </LinkRow>
            ))}
          </Rows>
        </Section>
      ))}
      {pages.hasMore && <Button onPress={pages.loadMore}>{t('ui.showMore')}</Button>}
      <Problem error={pages.error} onRetry={pages.refetch} />
    </>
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
