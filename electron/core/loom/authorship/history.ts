import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Output } from '#shared/operations/index.ts';
import { unreviewedPart, writtenHere, type KnownShares, type Shares } from '#shared/shares.ts';
import { day as dayLength, iso } from '#shared/time.ts';
import { totals } from './ledger.ts';

const daysCompared = 30;
const worryingRise = 0.1;
/** In a loom of a few cards, one more swings the ratio and means nothing. */
const fewestCharacters = 2000;

/** Returns the upkeep that, before the first write of each day, records how the day before ended. */
export function dailyHistory(): (call: Call) => void {
  let recorded: number | undefined;
  return ({ db, now }) => {
    const yesterday = Math.floor(now / dayLength) - 1;
    if (yesterday === recorded) return;
    const { human, aiReviewed, aiUnreviewed, imported } = totals(db);
    db.run(
      query
        .insertInto('authorship_days')
        .orIgnore()
        .values({ day: yesterday, human, ai_reviewed: aiReviewed, ai_unreviewed: aiUnreviewed, imported }),
    );
    recorded = yesterday;
  };
}

export const trend = (call: ReadCall, length: number): Output<'authorship.trend'> =>
  worseningOf((days) => lastDays(call, days), length, fewestCharacters);

/** `lastOf` gives so many days, ending in today. One with fewer than `fewest` of known authors is not compared. */
export function worseningOf<Day extends KnownShares>(
  lastOf: (length: number) => Day[],
  length: number,
  fewest: number,
): Omit<Output<'authorship.trend'>, 'days'> & { days: Day[] } {
  const days = lastOf(Math.max(length, daysCompared + 1));
  const [unreviewed = 0] = days.slice(-1).map(unreviewedPart);
  const telling = days.slice(-daysCompared - 1).filter((shares) => writtenHere(shares) >= fewest);
  const earlier = Math.min(unreviewed, ...telling.map(unreviewedPart));
  return { days: days.slice(-length), unreviewed, earlier, worsening: unreviewed - earlier >= worryingRise };
}

function lastDays({ db, now }: ReadCall, length: number): (Shares & { day: string })[] {
  const today = Math.floor(now / dayLength);
  const history = query
    .selectFrom('authorship_days')
    .select(['day', 'human', 'ai_reviewed as aiReviewed', 'ai_unreviewed as aiUnreviewed', 'imported']);
  // The first row is the eve of the loom's first day.
  const eve = db.get(history.orderBy('day').limit(1))?.day ?? today;
  const first = Math.min(today, Math.max(eve + 1, today - length + 1));
  const ends = new Map(db.all(history.where('day', '>=', first)).map((row) => [row.day, row]));

  const days: (Shares & { day: string })[] = [];
  let shares = totals(db);
  for (let day = today; day >= first; day--) {
    // A day with no row was followed by one on which the core never ran, so they ended alike.
    if (day < today) shares = ends.get(day) ?? shares;
    days.unshift({ ...shares, day: iso(day * dayLength).slice(0, 10) });
  }
  return days;
}
