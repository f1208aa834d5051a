import { sql } from 'kysely';
import { agentOf } from '#core/identity/sessions/sessions.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Output } from '#shared/operations/index.ts';
import { totalOf, type Shares } from '#shared/shares.ts';
import { summedShares } from './ledger.ts';

export function breakdown(db: Reader): Output<'authorship.breakdown'> {
  const totals = query.selectFrom('authorship_totals').select(summedShares);
  const projects = totals
    .leftJoin('projects', 'projects.id', 'authorship_totals.project')
    .select(sql<string>`coalesce(projects.name, '')`.as('name'))
    .groupBy('authorship_totals.project');
  const agents = query
    .selectFrom('session_totals')
    .leftJoin('sessions', 'sessions.name', 'session_totals.session')
    .select(['host', 'profile', summedShares[1], summedShares[2]])
    .groupBy(['host', 'profile']);
  return {
    types: largestFirst(db.all(totals.select('type as name').groupBy('type'))),
    projects: largestFirst(db.all(projects)),
    agents: largestFirst(
      db.all(agents).map(({ host, profile, ...shares }) => ({
        name: agentOf({ host, profile }),
        human: 0,
        ...shares,
        imported: 0,
      })),
    ),
  };
}

function largestFirst<Part extends Shares>(parts: Part[]): Part[] {
  return parts.filter((part) => totalOf(part) > 0).sort((a, b) => totalOf(b) - totalOf(a));
}
