import type { Period } from '#shared/reports.ts';

/** When a period begins, and when the next does. */
export function boundsOf(period: Period, now: number): [number, number] {
  const today = new Date(now);
  const [year, month, date] = [today.getFullYear(), today.getMonth(), today.getDate()];
  const monday = date - ((today.getDay() + 6) % 7);
  const start = (inMonth: number, onDate = 1): number => new Date(year, inMonth, onDate).getTime();
  const bounds: Record<Period, [number, number]> = {
    today: [start(month, date), start(month, date + 1)],
    this_week: [start(month, monday), start(month, monday + 7)],
    this_month: [start(month), start(month + 1)],
    last_month: [start(month - 1), start(month)],
    this_year: [start(0), start(12)],
  };
  return bounds[period];
}
