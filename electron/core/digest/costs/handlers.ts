import { tallied, toCost, type Tally } from '#core/hosts/usage/cost.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { findNode } from '#core/loom/cards/rows.ts';
import { ancestorsOf, targetsOf } from '#core/loom/links/graph.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { costOperations } from '#shared/operations/digest/costs.ts';
import { dayOf, iso, day as dayLength } from '#shared/time.ts';

export const costHandlers: Handlers<typeof costOperations> = {
  'cost.list'({ db, now }, { by, days: length, project }) {
    const days = daysUpTo(now, length);
    let replies = query.selectFrom('model_replies').where('day', 'in', days);
    if (project !== undefined) {
      const projectOfWork = query
        .selectFrom('nodes')
        .select('id')
        .where('project', '=', requireProject(db, project).id);
      replies = replies.where('work', 'in', projectOfWork);
    }
    const column = by === 'plan' ? 'work' : by;
    const tallies = db.all(replies.select([`${column} as id`, ...tallied]).groupBy(column));
    const groups = Map.groupBy(tallies, ({ id }) => (by === 'plan' && id ? planOf(db, id) : (id ?? '')));
    const sums = (by === 'day' ? days : [...groups.keys()]).map((id) => ({ id, ...sum(groups.get(id)) }));
    if (by !== 'day') sums.sort((a, b) => b.usd - a.usd || b.tokens - a.tokens);
    const unpriced = replies.select('model').distinct().where('usd', 'is', null).orderBy('model');
    return {
      items: sums.map(({ id, ...tally }) => ({
        id,
        title: column === 'work' ? findNode(db, id)?.title : undefined,
        ...toCost(tally),
      })),
      total: toCost(sum(tallies)),
      unpriced: db.all(unpriced).flatMap(({ model }) => model ?? []),
    };
  },
};

/** The owner's days, oldest first. They are counted in UTC, where no day is short. */
function daysUpTo(now: number, length: number): string[] {
  const today = Date.parse(dayOf(iso(now)));
  return Array.from({ length }, (_, at) => iso(today - (length - 1 - at) * dayLength).slice(0, 10));
}

/** The outermost work that has it as a part. What a plan's planner spends is on the plan itself. */
function planOf(db: Reader, work: string): string {
  const outermost = ancestorsOf(db, work).at(-1)?.id;
  return outermost ?? (db.get(targetsOf(work, 'contains').limit(1)) ? work : '');
}

function sum(tallies: Tally[] = []): Tally {
  const of = (field: keyof Tally): number => tallies.reduce((total, tally) => total + tally[field], 0);
  return { tokens: of('tokens'), usd: of('usd'), unpriced: of('unpriced'), estimated: of('estimated') };
}
