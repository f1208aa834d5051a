import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { CardDiff } from '#renderer/loom/cards/card-diff.tsx';
import { authorIcons } from '#renderer/loom/cards/card-marks.tsx';
import { CorrectionNote } from '#renderer/loom/cards/correction.tsx';
import { wordedCard } from '#renderer/loom/cards/worded-card.ts';
import { call } from '#renderer/transport/call.ts';
import { usePages, useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Inline, Spacer } from '#renderer/ui/layout.tsx';
import { Badge, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { LoomNode } from '#shared/cards.ts';
import styles from './loom.module.css';

function Changes({ node: { id, resultWording }, revision }: { node: LoomNode; revision: number }): ReactNode {
  const isFirst = revision === 1;
  const before = useRead('node.revision', { id, revision: revision - 1 }, { enabled: !isFirst });
  const after = useRead('node.revision', { id, revision });
  return (
    <Loaded query={after}>
      {(card) =>
        isFirst ? (
          <CardDiff before={{}} after={card} />
        ) : (
          <Loaded query={before}>
            {(earlier) => <CardDiff before={earlier} after={wordedCard(card, resultWording)} />}
          </Loaded>
        )
      }
    </Loaded>
  );
}

export function Revisions({ node }: { node: LoomNode }): ReactNode {
  const { t } = useTranslation();
  const { id, version: latest } = node;
  const pages = usePages('node.revisions', { id, limit: 10 });
  const restore = (revision: number): void =>
    reportFailure(call('node.restore', { id, version: latest, revision }));
  return (
    <Loaded query={pages}>
      {(revisions) => (
        <>
          <ol className={styles.revisions}>
            {revisions.map(({ version, at, author, authorKind, correction, events }) => (
              <li key={version}>
                {/* They came after this version, and the newest is first. */}
                {events?.toReversed().map((each, index) => (
                  <Inline key={index}>
                    <Badge tone="attention">{t(`loom.event.${each.event}`)}</Badge>
                    <Faint>
                      <Time at={each.at} /> · <SessionName session={each.author} />
                    </Faint>
                  </Inline>
                ))}
                <Inline>
                  <ToneIcon tone="neutral" icon={authorIcons[authorKind]} />
                  <strong>{t('loom.version', { version })}</strong>
                  <Faint>
                    <Time at={at} /> · <SessionName session={author} />
                  </Faint>
                  <Spacer />
                  {version === latest ? (
                    <Badge>{t('loom.present')}</Badge>
                  ) : (
                    <Button
                      aria-label={t('loom.restoreVersion', { version })}
                      onPress={() => restore(version)}
                    >
                      {t('loom.restore')}
                    </Button>
                  )}
                </Inline>
                {correction && <CorrectionNote correction={correction} />}
                <Changes node={node} revision={version} />
              </li>
            ))}
          </ol>
          {pages.hasMore && <Button onPress={pages.loadMore}>{t('ui.showMore')}</Button>}
        </>
      )}
    </Loaded>
  );
}
