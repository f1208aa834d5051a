import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf, readRevision } from '#core/loom/cards/cards.ts';
import { addNode } from '#core/loom/cards/editing.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { linksOf, targetsOf, unclosed } from '#core/loom/links/graph.ts';
import { addLink } from '#core/loom/links/linking.ts';
import { TelarError } from '#shared/errors.ts';
import type { ValidInput } from '#shared/operations/index.ts';

interface Plan {
  parent: string;
  children: string[];
}

/** The children take the priority of their parent unless they have their own. */
export function createPlan(call: Call, { children, ...draft }: ValidInput<'work.plan'>): Plan {
  const { id: parent, project, priority } = addNode(call, 'work', draft);
  const ids = children.map(({ after: _after, ...child }) => {
    const { id } = addNode(call, 'work', { priority, project, ...child });
    addLink(call, { from: parent, relation: 'contains', to: id });
    return id;
  });
  for (const [index, from] of ids.entries()) {
    for (const sibling of children[index]?.after ?? []) {
      const to = ids[sibling - 1];
      if (to === undefined) {
        throw new TelarError(
          'invalid',
          `children.${index}.after: the plan has ${ids.length} children, not ${sibling}.`,
        );
      }
      addLink(call, { from, relation: 'blocked_by', to });
    }
  }
  return { parent, children: ids };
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
