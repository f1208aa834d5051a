import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode, toSummary, type NodeRow } from '#core/loom/cards/rows.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { readCursor, toPage } from '#db/paging.ts';
import type { Link } from '#shared/cards.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import type { Relation } from '#shared/relations.ts';
import { sourcesOf, targetsOf } from './graph.ts';

// A project's resource is linked to all its work, so nothing here reads every link of a node.

interface Kind {
  relation: Relation;
  isOwn: boolean;
}

/** Those that can be many come last, so that they hide no other. */
const relationOrder = [
  'replaces',
  'operates',
  'governed_by',
  'blocked_by',
  'contains',
  'follows',
  'uses',
] as const;
const kinds: Kind[] = [true, false].flatMap((isOwn) =>
  relationOrder.map((relation) => ({ relation, isOwn })),
);

const mostOfAKind = 8;
const mostNodes = 40;

function follow(
  { db, actor }: ReadCall,
  id: string,
  { relation, isOwn }: Kind,
  limit: number,
  offset = 0,
): { link: Link; other: NodeRow }[] {
  const others = isOwn
    ? targetsOf(id, relation).orderBy('links.target')
    : sourcesOf(id, relation).orderBy('links.source');
  return db.all(others.where(shownTo(actor)).limit(limit).offset(offset)).map((other) => ({
    link: isOwn ? { from: id, relation, to: other.id } : { from: other.id, relation, to: id },
    other,
  }));
}

export function listLinks(
  call: ReadCall,
  { id, limit, cursor }: ValidInput<'node.links'>,
): Output<'node.links'> {
  requireNode(call.db, id);
  const [firstKind, skipped] = readCursor(cursor ?? '0_0', 2);
  const rows: { link: Link; other: NodeRow; position: number[] }[] = [];
  for (const [index, kind] of kinds.entries()) {
    if (index < firstKind || rows.length > limit) continue;
    const offset = index === firstKind ? skipped : 0;
    const found = follow(call, id, kind, limit + 1 - rows.length, offset);
    rows.push(...found.map((each, before) => ({ ...each, position: [index, offset + before + 1] })));
  }
  return toPage(
    rows,
    limit,
    ({ position }) => position,
    ({ link, other }) => ({ ...link, other: toSummary(other) }),
  );
}

export function neighbourhoodOf(call: ReadCall, centre: NodeRow, depth: number): Output<'node.graph'> {
  const reached = new Map([[centre.id, { node: centre, steps: 0 }]]);
  const links = new Map<string, Link>();
  let cut = false;
  for (const { node, steps } of reached.values()) {
    if (steps === depth) break;
    for (const kind of kinds) {
      for (const [index, { link, other }] of follow(call, node.id, kind, mostOfAKind + 1).entries()) {
        if (!reached.has(other.id) && index < mostOfAKind && reached.size < mostNodes)
          reached.set(other.id, { node: other, steps: steps + 1 });
        if (reached.has(other.id)) links.set(Object.values(link).join(), link);
        else cut = true;
      }
    }
  }
  return { nodes: [...reached.values()].map(({ node }) => toSummary(node)), links: [...links.values()], cut };
}
