import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf, readRevision } from '#core/loom/cards/cards.ts';
import { addNode, createChecked } from '#core/loom/cards/editing.ts';
import { cardAdded } from '#core/loom/cards/occasions.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { indexingLast } from '#core/loom/cards/search.ts';
import { linksOf, targetsOf, unclosed } from '#core/loom/links/graph.ts';
import { addLink } from '#core/loom/links/linking.ts';
import { cycleError, storeLinks } from '#core/loom/links/links.ts';
import type { Link } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { settle } from './readiness.ts';

interface Plan {
  parent: string;
  children: string[];
}

type Parts = ValidInput<'work.plan'>['children'];

/** The children take the priority of their parent unless they have their own. */
export function createPlan(call: Call, { children, ...draft }: ValidInput<'work.plan'>): Plan {
  expectSizeOfPlan(children);
  const { id: parent, project, priority } = addNode(call, 'work', draft);
  const parts = indexingLast(call.db, () =>
    children.map(({ after, links: _links, ...child }) =>
      createChecked(call, 'work', { priority, project, ...child }, after?.length ? 'blocked' : 'pending'),
    ),
  );
  const ids = parts.map(({ id }) => id);
  // Until they have links of their own, the parts can form a loop only among themselves. So one look does for all.
  const order = orderAmong(children, ids);
  storeLinks(call, [...ids.map((to): Link => ({ from: parent, relation: 'contains', to })), ...order]);
  settle(call, [parent]);
  for (const part of parts) cardAdded.raise(call, part);
  for (const [index, from] of ids.entries())
    for (const link of children[index]?.links ?? []) addLink(call, { from, ...link });
  return { parent, children: ids };
}

function expectSizeOfPlan(children: Parts): void {
  for (const [field, most] of [
    ['after', limits.planOrderings],
    ['links', limits.listEntries],
  ] as const) {
    if (children.reduce((sum, child) => sum + (child[field]?.length ?? 0), 0) <= most) continue;
    throw new TelarError(
      'too_large',
      say('queue.planTooLarge', { most, field }),
      'A part need only wait for the ones just before it, and has the links of its parent. Or split the plan.',
    );
  }
}

function orderAmong(children: Parts, ids: string[]): Link[] {
  const awaited = new Map(
    ids.map((id, index) => [
      id,
      [...new Set(children[index]?.after)].map((sibling) => {
        const other = ids[sibling - 1];
        if (other !== undefined) return other;
        throw new TelarError('invalid', say('queue.noSuchSibling', { index, count: ids.length, sibling }));
      }),
    ]),
  );
  const sound = new Set<string>();
  function follow(from: string, way: Set<string>): void {
    if (sound.has(from)) return;
    way.add(from);
    for (const to of awaited.get(from) ?? []) {
      if (way.has(to))
        throw cycleError({ from, relation: 'blocked_by', to }, [
          from,
          ...[...way].slice([...way].indexOf(to)),
        ]);
      follow(to, way);
    }
    way.delete(from);
    sound.add(from);
  }
  for (const id of ids) follow(id, new Set());
  return [...awaited].flatMap(([from, others]) =>
    others.map((to): Link => ({ from, relation: 'blocked_by', to })),
  );
}

/** A plan cannot be claimed before its parts are closed, so the session that made it logs on it with no claim. */
export function isOwnPlan({ db, actor }: ReadCall, work: NodeRow): boolean {
  if (work.status === 'open' || db.get(unclosed(targetsOf(work.id, 'contains'))) === undefined) return false;
  const { author } = readRevision(db, work.id, 1);
  return author.kind === 'ai' && author.name === actor.name;
}

export function forkWork(call: Call, original: NodeRow, title = original.title): NodeRow {
  const { result: _result, verification: _verification, ...card } = cardOf(call.db, original);
  const links = linksOf(call.db, original.id).filter(
    ({ from, relation, to }) =>
      from === original.id &&
      ['uses', 'follows', 'governed_by'].includes(relation) &&
      requireNode(call.db, to).status !== 'retired',
  );
  const { id: origin, project, confidential } = original;
  return addNode(call, 'work', { ...card, title, origin, project, links, confidential: confidential === 1 });
}
