import { BrushCleaning, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Inline, Page, Rows, Section, Title } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { findingKinds } from '#shared/findings.ts';
import type { Reply } from '#shared/operations/index.ts';
import { kindIcons } from './kinds.ts';
import styles from './overview.module.css';
import { sumOf } from './summary.tsx';

interface Props {
  runs: Reply<'gc.runs'>;
  onStart: () => void;
  onOpen: (run: string) => void;
}

export function Overview({ runs: { items, dueAt, proposals }, onStart, onOpen }: Props): ReactNode {
  const { t } = useTranslation();
  const isDue = useRead('stats.today', {}).data?.collector === 'due';
  return (
    <Page label={t('cleanUp.title')}>
      <div className={styles.invitation}>
        <Title>{t('cleanUp.invitation')}</Title>
        <p>{t('cleanUp.promise')}</p>
        <Inline>
          <Button variant="primary" icon={BrushCleaning} onPress={onStart}>
            {t('cleanUp.start')}
          </Button>
          <Badge tone={isDue ? 'attention' : 'neutral'}>
            {t(isDue ? 'cleanUp.dueSince' : 'cleanUp.dueOn', { at: new Date(dueAt) })}
          </Badge>
          {proposals > 0 && <Badge tone="accent">{t('cleanUp.proposals', { count: proposals })}</Badge>}
        </Inline>
      </div>
      {items.length > 0 && (
        <Section title={t('cleanUp.earlierRuns')}>
          <Rows>
            {items.map((run) => (
              <li key={run.id}>
                <button type="button" className={styles.run} onClick={() => onOpen(run.id)}>
                  <ToneIcon tone="success" icon={CircleCheck} />
                  <Clipped>{t('cleanUp.runOf', { at: new Date(run.startedAt) })}</Clipped>
                  <Faint>
                    {t('cleanUp.tally', { applied: sumOf(run, 'applied'), kept: sumOf(run, 'kept') })}
                  </Faint>
                </button>
              </li>
            ))}
          </Rows>
        </Section>
      )}
      <Section title={t('cleanUp.looksFor')}>
        <ul className={styles.kinds}>
          {findingKinds.map((kind) => (
            <li key={kind}>
              <ToneIcon tone="accent" icon={kindIcons[kind]} />
              <h3>{t(`cleanUp.kind.${kind}`)}</h3>
              <p>{t(`cleanUp.about.${kind}`)}</p>
            </li>
          ))}
        </ul>
      </Section>
    </Page>
  );
}
