import type { PointerEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { writtenHere, type KnownShares } from '#shared/shares.ts';
import styles from './trend.module.css';

export type Day = KnownShares & { day: string };

/** From the floor up, so that the height of the unreviewed band is the figure beside the chart. */
const bands = ['aiUnreviewed', 'aiReviewed', 'human'] as const;

/** The line over the lowest `count` bands, in a box of one by one. */
function edge(days: Day[], count: number): string[] {
  return days.map((day, index) => {
    const below = bands.slice(0, count).reduce((sum, band) => sum + day[band], 0);
    return `${index / (days.length - 1)},${1 - below / (writtenHere(day) || 1)}`;
  });
}

interface ChartProps {
  label: string;
  days: Day[];
  pointed: number | undefined;
  onPoint: (index: number | undefined) => void;
}

export function Chart({ label, days, pointed, onPoint }: ChartProps): ReactNode {
  const { t } = useTranslation();
  const last = days.length - 1;
  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPoint(Math.round(((clientX - left) / width) * last));
  }
  return (
    <div className={styles.chart}>
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        aria-label={label}
        onPointerMove={point}
        onPointerLeave={() => onPoint(undefined)}
      >
        {bands.map((band, index) => (
          <polygon
            key={band}
            data-share={band}
            points={[...edge(days, index + 1), ...edge(days, index).reverse()].join(' ')}
          />
        ))}
        <polyline data-share="aiUnreviewed" points={edge(days, 1).join(' ')} />
        {pointed !== undefined && <line x1={pointed / last} x2={pointed / last} y1={0} y2={1} />}
      </svg>
      <p>
        <span>{t('authorship.daysAgo', { count: last })}</span>
        <span>{t('today.title')}</span>
      </p>
    </div>
  );
}
