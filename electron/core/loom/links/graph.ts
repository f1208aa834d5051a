import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Tables } from '#db/tables.ts';
import type { Link } from '#shared/cards.ts';
import type { Relation } from '#shared/relations.ts';

type Neighbours = SelectQueryBuilder<Tables, 'links' | 'nodes', NodeRow>;

// A cross join fixes the order, so SQLite starts from the links whatever filter is added to the nodes.

/** The nodes that `id` points to. */
export function targetsOf(id: string, relation: Relation): Neighbours {
  return query
    .selectFrom('links')
    .crossJoin('nodes')
    .selectAll('nodes')
    .whereRef('nodes.id', '=', 'links.target')
    .where('links.source', '=', id)
    .where('links.relation', '=', relation);
}

/** The nodes that point to `id`. */
export function sourcesOf(id: string, relation: Relation): Neighbours {
  return query
    .selectFrom('links')
    .crossJoin('nodes')
    .selectAll('nodes')
    .whereRef('nodes.id', '=', 'links.source')
    .where('links.target', '=', id)
    .where('links.relation', '=', relation);
}

export function unclosed(neighbours: Neighbours): Neighbours {
  return neighbours.where('nodes.status', '!=', 'closed');
}

const containerOf = prepared(({ id }: { id: string }) => sourcesOf(id, 'contains'));
const ledToBy = prepared(({ id }: { id: string }) =>
  query
    .selectFrom('links')
    .crossJoin('nodes')
    .selectAll('nodes')
    .whereRef('nodes.id', '=', 'links.target')
    .where('links.source', '=', id)
    .where('links.relation', 'in', ['uses', 'follows', 'governed_by'])
    .orderBy('nodes.key'),
);

const targetsBy = prepared(({ id, relation }: { id: string; relation: Relation }) => targetsOf(id, relation));
const sourcesBy = prepared(({ id, relation }: { id: string; relation: Relation }) => sourcesOf(id, relation));

/** For a caller that adds no filter, and so need not pay for building a statement. */
export function allTargets(db: Reader, id: string, relation: Relation): NodeRow[] {
  return db.all(targetsBy({ id, relation }));
}

export function allSources(db: Reader, id: string, relation: Relation): NodeRow[] {
  return db.all(sourcesBy({ id, relation }));
}

export function parentOf(db: Reader, id: string): NodeRow | undefined {
  return db.get(containerOf({ id }));
}

/** The card that has taken the place of `id`. One that is only proposed has not. */
export function successorOf(db: Reader, id: string, besides = ''): NodeRow | undefined {
  return db.get(
    sourcesOf(id, 'replaces').where('nodes.status', '!=', 'proposed').where('nodes.id', '!=', besides),
  );
}

/** Nearest first. */
export function ancestorsOf(db: Reader, id: string): NodeRow[] {
  const ancestors: NodeRow[] = [];
  for (let parent = parentOf(db, id); parent; parent = parentOf(db, parent.id)) ancestors.push(parent);
  return ancestors;
}

export function linksOf(db: Reader, id: string): Link[] {
  const links = query.selectFrom('links').select(['source as from', 'relation', 'target as to']);
  return [...db.all(links.where('source', '=', id)), ...db.all(links.where('target', '=', id))];
}

/** The active resources, procedures and rules that some nodes lead to, at any depth, nearest first. */
export function reachFrom(db: Reader, starts: NodeRow[]): NodeRow[] {
  const reached = new Map(starts.map((node) => [node.id, node]));
  for (const node of reached.values()) {
    if (node.type === 'rule') continue;
    const next = db.all(ledToBy(node));
    // What governs a server governs the database that it contains.
    const container = node.type === 'resource' ? db.all(containerOf(node)) : [];
    for (const found of [...next, ...container]) if (found.status === 'active') reached.set(found.id, found);
  }
  return [...reached.values()].slice(starts.length);
}

/** The ids of a work's parts, at every depth. */
export function descendantsOf(id: string): Expression<string> {
  return sql`(with recursive below (id) as (
    select target from links where source = ${id} and relation = 'contains'
    union all select target from below cross join links on source = below.id and relation = 'contains'
  ) select id from below)`;
}
