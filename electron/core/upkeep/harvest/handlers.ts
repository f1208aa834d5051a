import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { cardOf, changeCard, expectVersion } from '#core/loom/cards/cards.ts';
import { requireNode, toSummary, updateNode, visibleIn, type NodeRow } from '#core/loom/cards/rows.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { addLink } from '#core/loom/links/linking.ts';
import type { Importer } from '#core/upkeep/imports/importer.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import type { harvestOperations } from '#shared/operations/upkeep/harvest.ts';
import { harvest } from './harvest.ts';

const idsNamed = 20;

export function harvestHandlers(importer: Importer): Handlers<typeof harvestOperations> {
  return {
    'import.rules': importer.handler('rules', harvest),

    'rule.proposed'({ db, actor, place }, { topic: wanted, project, limit, cursor }) {
      let rules = query
        .selectFrom('nodes')
        .selectAll()
        .where('status', '=', 'proposed')
        .where('type', '=', 'rule')
        .where(visibleIn(chosenProject(db, place, project)))
        .where(shownTo(actor))
        .where('key', '>', cursor === undefined ? 0 : readCursor(cursor, 1)[0]);
      if (wanted !== undefined) rules = rules.where('topic', '=', wanted);
      return toPage(
        db.all(rules.orderBy('key').limit(limit + 1)),
        limit,
        ({ key }) => [key],
        (rule) => {
          const { topic, source, verification, always, paths } = cardOf(db, rule);
          return { ...toSummary(rule), topic, source, verification, always, paths };
        },
      );
    },

    'rule.accept'(call, { ids, versions = {}, verification, procedure, always }) {
      const rules = requireProposed(call, ids);
      if (procedure !== undefined) requireNode(call.db, procedure, 'procedure');
      const unverified = new Set(rules.filter((rule) => !cardOf(call.db, rule).verification?.trim()));
      if (verification === undefined) expectNoneUnverified([...unverified]);
      for (const rule of rules) {
        expectVersion(rule, versions[rule.id] ?? rule.version);
        changeCard(call, rule, { verification: unverified.has(rule) ? verification : undefined, always });
        updateNode(call, rule.id, { status: 'active', updated_at: call.now });
        if (procedure !== undefined) addLink(call, { from: procedure, relation: 'governed_by', to: rule.id });
      }
      return { accepted: rules.map(({ id }) => id) };
    },

    'rule.reject'(call, { ids }) {
      const rules = requireProposed(call, ids);
      for (const { id } of rules) updateNode(call, id, { status: 'retired', updated_at: call.now });
      return { rejected: rules.map(({ id }) => id) };
    },
  };
}

function requireProposed({ db }: Call, ids: string[]): NodeRow[] {
  return [...new Set(ids)].map((id) => {
    const rule = requireNode(db, id, 'rule');
    if (rule.status === 'proposed') return rule;
    throw new TelarError(
      'conflict',
      `${id} is ${rule.status}, not proposed. Nothing was changed.`,
      'telar rule proposed',
    );
  });
}

function expectNoneUnverified(rules: NodeRow[]): void {
  if (rules.length === 0) return;
  const named = rules.slice(0, idsNamed).map(({ id }) => id);
  const more = rules.length > idsNamed ? ` and ${rules.length - idsNamed} more` : '';
  throw new TelarError(
    'invalid',
    `A rule needs a verification, and there is none on ${named.join(', ')}${more}. Nothing was changed.`,
    'Give one for them with --verification TEXT, or have each drafted with `telar node update`.',
  );
}
