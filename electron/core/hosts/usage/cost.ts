import { sql, type Expression } from 'kysely';
import { descendantsOf } from '#core/loom/links/graph.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Cost } from '#shared/operations/hosts/usage.ts';

/** What some replies add up to. `unpriced` and `estimated` count replies. */
export interface Tally {
  tokens: number;
  usd: number;
  unpriced: number;
  estimated: number;
}

/** The columns of a `Tally`, over rows of `model_replies`. */
export const tallied = [
  sql<number>`total(input + cache_read + cache_write + output)`.as('tokens'),
  sql<number>`total(usd)`.as('usd'),
  sql<number>`total(usd is null)`.as('unpriced'),
  sql<number>`total(estimated and usd is not null)`.as('estimated'),
] as const;

export function toCost({ tokens, usd, unpriced, estimated }: Tally): Cost {
  const money = usd > 0 && { [unpriced === 0 ? 'usd' : 'leastUsd']: usd, estimated: estimated > 0 };
  return { tokens: tokens || undefined, ...money };
}

const withParts = (work: string): Expression<string> =>
  sql`(select ${work} union all select id from ${descendantsOf(work)})`;

const tallyOfWork = prepared(({ work }: { work: string }) =>
  query.selectFrom('model_replies').select(tallied).where('work', 'in', withParts(work)),
);

const spentOnWork = prepared(({ work }: { work: string }) =>
  query
    .selectFrom('spending')
    .select([sql<number>`total(tokens)`.as('tokens'), sql<number>`total(usd)`.as('usd')])
    .where('account', 'in', withParts(work)),
);

/** With its parts. The sums are those of their budgets, which also have what was reported to the first release. */
export function costOfWork(db: Reader, work: string): Cost {
  return toCost({ ...db.one(tallyOfWork({ work })), ...db.one(spentOnWork({ work })) });
}
