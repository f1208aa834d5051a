import { TrendingUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { onDemand } from '#renderer/ui/on-demand.tsx';
import { Callout, Loaded } from '#renderer/ui/states.tsx';
import { unreviewedPart } from '#shared/shares.ts';
import type { Day } from './chart.tsx';
import styles from './trend.module.css';

const Chart = onDemand('trend', async () => (await import('./chart.tsx')).Chart);

interface FiguresProps {
  history: { days: Day[]; unreviewed: number };
  /** Of the chart. */
  label: string;
  /** What today's figure is. */
  now: string;
}

export function Figures({ history: { days, unreviewed }, label, now }: FiguresProps): ReactNode {
  const { t } = useTranslation();
  const [pointed, setPointed] = useState<number>();
  const day = days[pointed ?? -1];
  return (
    <div className={styles.trend}>
      <p className={styles.figure}>
        <strong>{t('authorship.wholePercent', { share: day ? unreviewedPart(day) : unreviewed })}</strong>
        {day ? t('authorship.unreadOn', { day: new Date(`${day.day}T12:00`) }) : now}
      </p>
      {days.length < 2 ? (
        <p className={styles.early}>{t('authorship.noTrendYet')}</p>
      ) : (
        <Chart label={label} days={days} pointed={pointed} onPoint={setPointed} />
      )}
    </div>
  );
}

export function Trend(): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('authorship.trend', {})}>
      {(history) => (
        <Figures
          history={history}
          label={t('authorship.trend', { count: history.days.length })}
          now={t('authorship.unreadNow')}
        />
      )}
    </Loaded>
  );
}

export function MonologueWarning(): ReactNode {
  const { t } = useTranslation();
  const history = useRead('authorship.trend', {}).data;
  if (!history?.worsening) return null;
  return (
    <Callout tone="attention" icon={TrendingUp} role="status">
      {t('authorship.worsening', { earlier: history.earlier, share: history.unreviewed })}
    </Callout>
  );
}
