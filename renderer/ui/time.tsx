import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { createObservable, useObservable } from '#renderer/transport/observable.ts';
import { dayOrMoment } from '#shared/time.ts';

const minute = 60_000;
const day = 24 * 60 * minute;
const units = [
  ['year', 365 * day],
  ['month', 30 * day],
  ['day', day],
  ['hour', 60 * minute],
  ['minute', minute],
] as const;

const clock = createObservable(Date.now());
setInterval(() => clock.set(Date.now()), minute / 4);

/** Words a moment as "5 min. ago" or "in 2 hr.", and renders again as time passes. */
export function useRelativeTime(): (at: string) => string {
  const { t } = useTranslation();
  const now = useObservable(clock);
  return (at) => {
    const ahead = Date.parse(at) - now;
    const unit = units.find(([, length]) => Math.abs(ahead) >= length);
    if (!unit) return t('ui.now');
    const [range, length] = unit;
    // Spanish shortens a month to "m" and a year to "a".
    const style = length < day ? 'short' : 'long';
    return t('ui.relative', { value: Math.round(ahead / length), range, style });
  };
}

/** Words a date that the owner set, with its time only if it has one. */
export function useDay(): (at: string) => string {
  const { t } = useTranslation();
  return (at) => t(dayOrMoment(at) === at ? 'ui.moment' : 'ui.day', { at: new Date(at) });
}

export function Time({ at }: { at: string }): ReactNode {
  const { t } = useTranslation();
  const relative = useRelativeTime();
  return (
    <time dateTime={at} title={t('ui.moment', { at: new Date(at) })}>
      {relative(at)}
    </time>
  );
}
