import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import { chosenProject } from '#core/identity/projects/locate.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode, visibleIn, type NodeRow } from '#core/loom/cards/rows.ts';
import { phrase, termsOf } from '#core/loom/cards/search.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { ancestorsOf, reachFrom } from '#core/loom/links/graph.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Tables } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { ReportFilter } from '#shared/operations/loom/reports.ts';
import type { Relation } from '#shared/relations.ts';
import type { ReportRelation } from '#shared/reports.ts';
import { boundsOf } from './periods.ts';

export type Selection = SelectQueryBuilder<Tables, 'nodes', NodeRow>;

const inverses: Partial<Record<ReportRelation, Relation>> = {
  used_by: 'uses',
  followed_by: 'follows',
  part_of: 'contains',
  blocks: 'blocked_by',
  operated_by: 'operates',
  replaced_by: 'replaces',
};

/** The nodes that a filter lets through at this moment. */
export function select({ db, now, actor, place }: ReadCall, filter: ReportFilter): Selection {
  const { related, node, label, words } = filter;
  const project = chosenProject(db, place, filter.project);
  let nodes = query.selectFrom('nodes').selectAll().where(shownTo(actor));
  // What is related to a node is so whichever project asks.
  if (related === undefined || filter.project !== undefined) nodes = nodes.where(visibleIn(project));
  if (filter.status === undefined) nodes = nodes.where('status', 'not in', ['retired', 'proposed']);
  for (const column of ['type', 'status', 'topic', 'environment'] as const) {
    const wanted = filter[column];
    if (wanted !== undefined) nodes = nodes.where(column, '=', wanted);
  }
  for (const [column, period] of [
    ['closed_at', filter.closed],
    ['updated_at', filter.updated],
  ] as const) {
    if (period === undefined) continue;
    const [from, until] = boundsOf(period, now);
    nodes = nodes.where(column, '>=', from).where(column, '<', until);
  }
  if (label !== undefined)
    nodes = nodes.where(sql<boolean>`${label} in (select value from json_each(labels))`);
  if (words !== undefined) {
    const prefixes = termsOf(words)
      .map((term) => `${phrase(term)}*`)
      .join(' ');
    nodes = nodes.where(
      'key',
      'in',
      sql<number>`(select rowid from card_search where card_search match ${prefixes || '""'})`,
    );
  }
  if (related === undefined && node === undefined) return nodes;
  if (node === undefined)
    throw new TelarError('invalid', say('loom.reportNeedsCard'), 'Name it, as in --node resource-2.');
  if (related === undefined)
    throw new TelarError(
      'invalid',
      say('loom.reportNeedsRelation', { node }),
      'For instance, --related uses.',
    );
  return nodes.where('id', 'in', relatedTo(db, requireNode(db, node), related, project));
}

function relatedTo(
  db: Reader,
  node: NodeRow,
  related: ReportRelation,
  project: string | undefined,
): Expression<string> {
  if (related === 'governs')
    return sql`(select value from json_each(${JSON.stringify(rulesOver(db, node, project))}))`;
  const inverse = inverses[related];
  return inverse
    ? sql`(select target from links where source = ${node.id} and relation = ${inverse})`
    : sql`(select source from links where target = ${node.id} and relation = ${related})`;
}

/** By any path, and with those that need no link, whether or not their files have been touched yet. */
function rulesOver(db: Reader, node: NodeRow, project: string | undefined): string[] {
  if (node.type === 'person' || node.type === 'rule') return [];
  const linked = reachFrom(db, [node, ...(node.type === 'work' ? ancestorsOf(db, node.id) : [])]);
  const unlinked = query
    .selectFrom('nodes')
    .selectAll()
    .where('trigger', 'in', ['always', 'paths'])
    .where(visibleIn(node.project ?? project ?? ''));
  return [...linked, ...db.all(unlinked)].filter(({ type }) => type === 'rule').map(({ id }) => id);
}
