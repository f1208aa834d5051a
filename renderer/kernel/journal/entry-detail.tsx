import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NamedLink, NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { CardView } from '#renderer/loom/cards/card-view.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { Dialog, showDialog } from '#renderer/ui/dialog.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { DetailPane, Fact, Facts, Inline, Rows, Section, Spacer, Title } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge, Clipped, Faint } from '#renderer/ui/marks.tsx';
import { Reason } from '#renderer/ui/reason.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import type { Reply } from '#shared/operations/index.ts';
import type { ReadNode } from '#shared/operations/kernel/journal.ts';
import { nodeIdPattern } from '#shared/vocabulary.ts';
import { Actor, Refusal } from './entry-marks.tsx';
import styles from './journal.module.css';

function AsDelivered({ node: { id, version } }: { node: ReadNode }): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('journal.revision', { id, version })} size="large" isDismissable>
      <Loaded query={useRead('node.revision', { id, revision: version })}>
        {(card) => <CardView card={card} />}
      </Loaded>
    </Dialog>
  );
}

function ReadBefore({ entry: { read, omitted } }: { entry: Reply<'audit.get'> }): ReactNode {
  const { t } = useTranslation();
  return (
    <Section title={t('journal.readBefore')}>
      {read.length === 0 ? (
        <p className={styles.remark}>{t('journal.readNothing')}</p>
      ) : (
        <Rows>
          {read.map((node) => (
            <li key={node.id}>
              <button
                type="button"
                className={styles.read}
                onClick={() => showDialog(<AsDelivered node={node} />)}
              >
                <NodeIcon card={{ type: node.type }} />
                <Clipped>{node.title}</Clipped>
                {node.outdated && <Badge tone="attention">{t('journal.outdated')}</Badge>}
                {node.compacted && <Badge>{t('journal.compacted')}</Badge>}
                <Faint>{t('journal.revision', { id: node.id, version: node.version })}</Faint>
              </button>
            </li>
          ))}
        </Rows>
      )}
      {omitted.length > 0 && (
        <p className={styles.remark}>{t('journal.omitted', { parts: omitted.join(', ') })}</p>
      )}
    </Section>
  );
}

export function EntryDetail({ seq }: { seq: number }): ReactNode {
  const { t } = useTranslation();
  const label = t('journal.entry', { seq });
  const bar = (
    <>
      <Faint>{label}</Faint>
      <Spacer />
    </>
  );
  return (
    <DetailPane label={label} bar={bar}>
      <Loaded query={useRead('audit.get', { seq })}>
        {(entry) => (
          <>
            <Title>{entry.operation}</Title>
            <Facts>
              <Fact name={t('journal.outcome')}>
                {entry.outcome === 'done' ? t('journal.done') : <Refusal entry={entry} />}
              </Fact>
              <Fact name={t('journal.actor')}>
                <Actor entry={entry} />
              </Fact>
              {entry.person && (
                <Fact name={t('journal.responsible')}>
                  <NamedLink id={entry.person} />
                </Fact>
              )}
              <Fact name={t('journal.when')}>{t('journal.moment', { at: new Date(entry.at) })}</Fact>
              {entry.ids.length > 0 && (
                <Fact name={t('journal.names')}>
                  <Inline>
                    {entry.ids.map((id) =>
                      id.match(nodeIdPattern) ? <NodeLink key={id} id={id} /> : <span key={id}>{id}</span>,
                    )}
                  </Inline>
                </Fact>
              )}
              <Fact name={t('journal.hash')}>
                <code className={styles.remark}>{entry.hash}</code>
              </Fact>
            </Facts>
            {entry.reasons && (
              <Section title={t('journal.why')}>
                {entry.tried && <ExactText>{entry.tried}</ExactText>}
                {entry.reasons.map((reason) => (
                  <Reason key={reason.code} {...reason} />
                ))}
              </Section>
            )}
            {entry.session && <ReadBefore entry={entry} />}
          </>
        )}
      </Loaded>
    </DetailPane>
  );
}
