import { sql } from 'kysely';
import { policyOf } from '#core/identity/policy/policy.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { allPaused } from '#core/oversight/agents/autonomy.ts';
import { ownerHasSeen } from '#core/queue/checks/checks.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import type { Card } from '#shared/cards.ts';
import type { Policy } from '#shared/operations/identity/policy.ts';
import type { Budget } from '#shared/operations/oversight/budgets.ts';

export interface RuleLimit extends Pick<Card, 'always' | 'paths' | 'check'> {
  project: string | null;
}

export type ProductionLimit = Pick<Card, 'hosts' | 'match' | 'secrets' | 'safe'>;

/** All that holds agents back at one moment, as it takes effect and wherever it is stored. */
export interface Limits {
  rules: Map<string, RuleLimit>;
  production: ProductionLimit[];
  /** By the project's folder. The empty string stands for every other folder. */
  policies: Map<string, Policy>;
  budgets: Map<string, Budget>;
  agents: Row<'agents'>[];
  allPaused: boolean;
}

const activeCards = query
  .selectFrom('nodes')
  .crossJoin('revisions')
  .whereRef('revisions.node', '=', 'nodes.id')
  .whereRef('revisions.version', '=', 'nodes.version')
  .where('status', '=', 'active')
  .select(['id', 'nodes.version', 'project', sql<string>`json_remove(card, '$.body')`.as('card')]);

export function limitsInForce(call: ReadCall): Limits {
  const { db } = call;
  const rules = db.all(activeCards.where('type', '=', 'rule'));
  const production = db.all(activeCards.where('environment', '=', sql.lit('production')));
  const projects = db.all(query.selectFrom('projects').select(['id', 'path']));
  const budgets = db.all(query.selectFrom('budgets').selectAll().where('scope', 'not like', 'session %'));
  return {
    rules: new Map(
      rules.map((rule) => {
        const { always, paths, check } = JSON.parse(rule.card) as Card;
        // A check that the owner has not seen does not run, and so holds nobody back.
        const runs = check !== undefined && ownerHasSeen(db, rule, check);
        return [rule.id, { project: rule.project, always, paths, check: runs ? check : undefined }];
      }),
    ),
    production: production.map(({ card }) => JSON.parse(card) as Card),
    policies: new Map([
      ['', policyOf(call, undefined)],
      ...projects.map(({ id, path }) => [path, policyOf(call, id)] as const),
    ]),
    budgets: new Map(budgets.map(({ scope, amounts }) => [scope, JSON.parse(amounts) as Budget])),
    agents: db.all(query.selectFrom('agents').selectAll()),
    allPaused: allPaused.read(db) ?? false,
  };
}
