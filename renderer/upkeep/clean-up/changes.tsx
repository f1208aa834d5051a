import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CardDiff } from '#renderer/loom/cards/card-diff.tsx';
import { LinkChange } from '#renderer/loom/cards/link-change.tsx';
import { wordedCard } from '#renderer/loom/cards/worded-card.ts';
import { Inline, Stack } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge, Faint } from '#renderer/ui/marks.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import type { FixEffect } from '#shared/operations/upkeep/clean-up.ts';

const linksShown = 50;

export function Changes({ effect: { cards, linked, unlinked, marks } }: { effect: FixEffect }): ReactNode {
  const { t } = useTranslation();
  const links = [...unlinked, ...linked];
  if (cards.length + links.length + marks.length === 0)
    return (
      <Callout tone="neutral" icon={Bot}>
        {t('cleanUp.delegation')}
      </Callout>
    );
  return (
    <Stack>
      {cards.map(({ id, before, after, resultWording }) => (
        <div key={id}>
          {cards.length > 1 && <NodeLink id={id} />}
          <CardDiff before={before} after={wordedCard(after, resultWording)} />
        </div>
      ))}
      {marks.map(({ id, mark }) => (
        <Inline key={`${id} ${mark}`}>
          <Badge tone="attention">{t(`cleanUp.mark.${mark}`)}</Badge>
          <NodeLink id={id} />
        </Inline>
      ))}
      {links.slice(0, linksShown).map((link, index) => (
        <LinkChange
          key={index}
          link={link}
          isRemoved={index < unlinked.length}
          nameOf={(id) => <NodeLink id={id} />}
        />
      ))}
      {links.length > linksShown && (
        <Faint>{t('cleanUp.moreLinks', { amount: links.length - linksShown })}</Faint>
      )}
    </Stack>
  );
}
