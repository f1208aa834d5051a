import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Section } from '#renderer/ui/layout.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { useRelativeTime } from '#renderer/ui/time.tsx';
import type { Agent } from '#shared/operations/oversight/agents.ts';
import styles from './agents.module.css';

const tallies = ['acceptances', 'checks', 'spotChecks'] as const;

export function useFreshness({ evaluatedAt, fresh }: Agent['scorecard']): string {
  const { t } = useTranslation();
  const relative = useRelativeTime();
  if (evaluatedAt === undefined) return t('agents.neverEvaluated');
  return t(fresh ? 'agents.evaluated' : 'agents.stale', { when: relative(evaluatedAt) });
}

export function Scorecard({ scorecard }: { scorecard: Agent['scorecard'] }): ReactNode {
  const { t } = useTranslation();
  const freshness = useFreshness(scorecard);
  return (
    <Section
      title={t('agents.scorecard')}
      aside={<Badge tone={scorecard.fresh ? 'success' : 'neutral'}>{freshness}</Badge>}
    >
      <dl className={styles.tiles}>
        {tallies.map((name) => {
          const { passed, failed } = scorecard[name];
          return (
            <div key={name}>
              <dt>{t(`agents.${name}`)}</dt>
              <dd>
                {passed + failed === 0 ? '–' : t('agents.outOf', { part: passed, whole: passed + failed })}
              </dd>
            </div>
          );
        })}
      </dl>
    </Section>
  );
}
