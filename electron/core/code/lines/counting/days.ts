import { isDeepStrictEqual } from 'node:util';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { LineCounts } from '#db/tables/code.ts';
import { sumOfLines, type LineShares } from '#shared/shares.ts';
import { day as dayLength, iso } from '#shared/time.ts';
import { sharesOf } from './counted-files.ts';

const noLines: LineCounts = { human: 0, ai_reviewed: 0, ai_unreviewed: 0, unknown: 0 };

const runningTotalsOf = (db: Reader, project: string): LineCounts =>
  db.get(query.selectFrom('line_totals').selectAll().where('project', '=', project)) ?? noLines;

export const isDayCurrent = (db: Reader, project: string): boolean =>
  isDeepStrictEqual(totalsOf(db, project), sharesOf(runningTotalsOf(db, project)));

/** Takes the totals of a count that has ended for the project's figures of today. */
export function recordDay({ db, now }: Call, project: string): void {
  const counts = runningTotalsOf(db, project);
  const today = Math.floor(now / dayLength);
  // A clock that was set back would leave a later day standing as the last.
  db.run(query.deleteFrom('line_days').where('project', '=', project).where('day', '>=', today));
  db.run(query.insertInto('line_days').values({ project, day: today, ...counts }));
}

const allDays = query.selectFrom('line_days').selectAll();

/** As the last count left them. */
export function totalsOf(db: Reader, project: string): LineShares {
  const last = db.get(allDays.where('project', '=', project).orderBy('day', 'desc').limit(1));
  return sumOfLines(last ? [sharesOf(last)] : []);
}

/** These projects together, on each of the last days since their first count. A day with no count is as the one before. */
export function lastDaysOf(
  { db, now }: ReadCall,
  projects: string[],
  length: number,
): (LineShares & { day: string })[] {
  const today = Math.floor(now / dayLength);
  const histories = projects.map((project) => db.all(allDays.where('project', '=', project).orderBy('day')));
  const first = Math.max(
    today - length + 1,
    Math.min(today, ...histories.flatMap(([oldest]) => oldest?.day ?? [])),
  );
  return Array.from({ length: today - first + 1 }, (_, offset) => {
    const rows = histories.flatMap((history) => history.findLast(({ day }) => day <= first + offset) ?? []);
    return { ...sumOfLines(rows.map(sharesOf)), day: iso((first + offset) * dayLength).slice(0, 10) };
  });
}
