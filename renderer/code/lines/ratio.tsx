import { TrendingUp, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Ratio, type Scale } from '#renderer/loom/authorship/shares.tsx';
import { Figures } from '#renderer/loom/authorship/trend.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Callout, Progress } from '#renderer/ui/states.tsx';
import { lineShareNames, sumOfLines, type LineShare } from '#shared/shares.ts';
import type { CodeTrend } from './model.ts';

export function useLineScale(): Scale<LineShare> {
  const { t } = useTranslation();
  return {
    names: lineShareNames,
    nameOf: (share) => t(`lines.share.${share}`),
    sizeOf: (count) => t('lines.count', { count }),
  };
}

export function CodeRatio({ trend }: { trend: CodeTrend }): ReactNode {
  const { t } = useTranslation();
  const scale = useLineScale();
  const { counting, projects } = trend;
  const isFirst = projects.some((shares) => lineShareNames.every((name) => shares[name] === 0));
  if (counting && (isFirst || counting.total > 0))
    return (
      <Progress label={t(counting.total > 0 ? 'lines.counting' : 'lines.looking', counting)} {...counting} />
    );
  return <Ratio label={t('lines.ratio')} scale={scale} shares={sumOfLines(projects)} />;
}

export function CodeFigures({ trend }: { trend: CodeTrend }): ReactNode {
  const { t } = useTranslation();
  return (
    <Figures
      history={trend}
      label={t('lines.trend', { count: trend.days.length })}
      now={t('lines.unreadNow')}
    />
  );
}

export function UnreadWarning({
  trend: { worsening, earlier, unreviewed },
}: {
  trend: CodeTrend;
}): ReactNode {
  const { t } = useTranslation();
  if (!worsening) return null;
  return (
    <Callout tone="attention" icon={TrendingUp} role="status">
      {t('lines.worsening', { earlier, share: unreviewed })}
    </Callout>
  );
}

export function CountWarnings({ trend: { warnings, warningsWording } }: { trend: CodeTrend }): ReactNode {
  return warnings.map((warning, position) => (
    <Callout key={warning} tone="neutral" icon={TriangleAlert}>
      {worded(warning, warningsWording?.[position])}
    </Callout>
  ));
}
