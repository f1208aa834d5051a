import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { recordReview } from '#core/loom/authorship/ledger.ts';
import { cardOf, changeCard, currentRevision, expectVersion } from '#core/loom/cards/cards.ts';
import { requireNode, updateNode, visibleIn, type NodeRow } from '#core/loom/cards/rows.ts';
import { indexingLast } from '#core/loom/cards/search.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { allTargets } from '#core/loom/links/graph.ts';
import { addLink, removeLink, takePlaces } from '#core/loom/links/linking.ts';
import type { Importer } from '#core/upkeep/imports/importer.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { harvestOperations } from '#shared/operations/upkeep/harvest.ts';
import { reachOf } from '#shared/rule-reach.ts';
import { governedBy, presentProposed, unreadAdditions } from './showing.ts';

const idsNamed = 20;

export function harvestHandlers(importer: Importer): Handlers<typeof harvestOperations> {
  return {
    // The parsers of Markdown and YAML would be a fifth of the core's start.
    'import.rules': importer.handler('rules', async (path, job) =>
      (await import('./harvest.ts')).harvest(path, job),
    ),

    'rule.proposed'(call, { ids, topic: wanted, project, limit, cursor }) {
      const { db, actor, place } = call;
      let rules = query
        .selectFrom('nodes')
        .selectAll()
        .where('status', '=', 'proposed')
        .where('type', '=', 'rule')
        .where(visibleIn(chosenProject(db, place, project)))
        .where(shownTo(actor))
        .where('key', '>', cursor === undefined ? 0 : readCursor(cursor, 1)[0]);
      if (ids !== undefined) rules = rules.where('id', 'in', ids);
      if (wanted !== undefined) rules = rules.where('topic', '=', wanted);
      return toPage(
        db.all(rules.orderBy('key').limit(limit + 1)),
        limit,
        ({ key }) => [key],
        (rule) => presentProposed(call, rule),
      );
    },

    'rule.accept'(call, { ids, verification, procedure, always, ...reading }) {
      const { db } = call;
      const rules = requireProposed(call, ids);
      if (procedure !== undefined) requireNode(db, procedure, 'procedure');
      const read = new Set(rules.filter((rule) => wasRead(call, rule, reading)));
      const unverified = new Set(rules.filter((rule) => !cardOf(db, rule).verification?.trim()));
      if (verification === undefined) expectNoneUnverified([...unverified]);
      indexingLast(db, () => {
        for (const rule of rules) {
          if (procedure !== undefined)
            addLink(call, { from: procedure, relation: 'governed_by', to: rule.id });
          const accepted = changeCard(call, rule, {
            verification: unverified.has(rule) ? verification : undefined,
            always: always ?? reachOf({ ...cardOf(db, rule), governs: governedBy(call, rule) }) === 'all',
          });
          takePlaces(call, updateNode(call, rule.id, { status: 'active', updated_at: call.now }));
          if (!read.has(rule)) continue;
          const { attribution, version } = currentRevision(db, accepted);
          recordReview(db, rule.id, attribution, { version, line: 0 });
        }
      });
      return {
        accepted: rules.map(({ id }) => id),
        rules: rules.map(({ id }) => presentProposed(call, requireNode(db, id))),
      };
    },

    'rule.reject'(call, { ids }) {
      const rules = requireProposed(call, ids);
      for (const { id } of rules) {
        for (const old of allTargets(call.db, id, 'replaces'))
          removeLink(call, { from: id, relation: 'replaces', to: old.id });
        updateNode(call, id, { status: 'retired', updated_at: call.now });
      }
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
      say('harvest.notProposed', { id, status: rule.status }),
      'telar rule proposed',
    );
  });
}

/** Whether the owner names the state that they read. They must, for a rule that an agent has added to. */
function wasRead(
  call: Call,
  rule: NodeRow,
  { shown, versions }: Pick<ValidInput<'rule.accept'>, 'shown' | 'versions'>,
): boolean {
  const hint = `Read it with \`telar rule proposed ${rule.id}\`, then give its digest: --shown DIGEST`;
  const version = versions?.[rule.id];
  if (version !== undefined) expectVersion(rule, version);
  if (shown !== undefined && !shown.includes(presentProposed(call, rule).digest ?? ''))
    throw new TelarError('conflict', say('harvest.notAsShown', { rule: rule.id }), hint);
  if (shown !== undefined || version !== undefined) return true;
  const additions = unreadAdditions(call.db, rule);
  if (additions.length === 0) return false;
  const message = say('harvest.hasAdditions', { rule: rule.id, additions });
  throw new TelarError('conflict', message, hint);
}

function expectNoneUnverified(rules: NodeRow[]): void {
  if (rules.length === 0) return;
  const named = rules.slice(0, idsNamed).map(({ id }) => id);
  const more = rules.length > idsNamed ? say('harvest.andMore', { count: rules.length - idsNamed }) : '';
  throw new TelarError(
    'invalid',
    say('harvest.unverified', { named, more }),
    'Give one for them with --verification TEXT, or have each drafted with `telar node update`.',
  );
}
