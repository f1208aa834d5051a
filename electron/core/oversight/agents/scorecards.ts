import { sql } from 'kysely';
import { agentOf, findSession } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import type { Agent } from '#shared/operations/oversight/agents.ts';
import { day, iso } from '#shared/time.ts';

type Kind = Row<'evaluations'>['kind'];

const countedFor = 90 * day;
export const freshDays = 30;

export function lastAgentOn(db: Reader, work: string): string | undefined {
  const lease = latestLease(db, work);
  const session = lease && findSession(db, lease.session);
  return session && agentOf(session);
}

/** Counts for or against whichever agent held the work last. */
export function evaluate(
  call: Call,
  work: string,
  kind: Kind,
  passed: boolean,
  agent = lastAgentOn(call.db, work),
): void {
  if (agent === undefined) return;
  call.db.run(
    query.insertInto('evaluations').values({ agent, work, kind, passed: passed ? 1 : 0, at: call.now }),
  );
}

export function scorecardOf({ db, now }: ReadCall, agent: string): Agent['scorecard'] {
  const rows = db.all(
    query
      .selectFrom('evaluations')
      .select([
        'kind',
        sql<number>`sum(passed)`.as('passed'),
        sql<number>`sum(1 - passed)`.as('failed'),
        sql<number>`max(at)`.as('at'),
      ])
      .where('agent', '=', agent)
      .where('at', '>', now - countedFor)
      .groupBy('kind'),
  );
  const tally = (kind: Kind): { passed: number; failed: number } => {
    const { passed = 0, failed = 0 } = rows.find((row) => row.kind === kind) ?? {};
    return { passed, failed };
  };
  // An agent runs its own checks, so they alone do not keep its scorecard fresh.
  const evaluatedAt = Math.max(0, ...rows.filter(({ kind }) => kind !== 'check').map(({ at }) => at));
  return {
    acceptances: tally('acceptance'),
    checks: tally('check'),
    spotChecks: tally('spot_check'),
    evaluatedAt: iso(evaluatedAt || null),
    fresh: evaluatedAt > now - freshDays * day,
  };
}
