import type { Call } from '#core/kernel/dispatch/call.ts';
import { cardRetiring, linkAdded, linkRemoved, workReplaced } from '#core/loom/cards/occasions.ts';
import { requireNode, updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import type { Link } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { linksOf, successorOf, allTargets } from './graph.ts';
import { deleteLink, insertLink } from './links.ts';

/** Links two nodes, with all that follows for the queue. Linking twice is no error. */
export function addLink(call: Call, { from, relation, to }: Link): void {
  const source = requireNode(call.db, from);
  const target = requireNode(call.db, to);
  if (!insertLink(call, source, relation, target)) return;
  expectNotRetired(source);
  if (relation === 'replaces')
    return source.status === 'proposed' ? undefined : replace(call, source, target);

  expectNotRetired(target);
  if (relation === 'contains' && source.status === 'closed' && target.status !== 'closed') {
    const message = say('loom.closedParent', { from });
    throw new TelarError('conflict', message, `Give ${to} the origin ${from} instead.`);
  }
  linkAdded.raise(call, { source, relation, target });
}

/** A proposed card takes the place of those that it replaces only now that it is accepted. */
export function takePlaces(call: Call, accepted: NodeRow): void {
  for (const old of allTargets(call.db, accepted.id, 'replaces')) replace(call, accepted, old);
}

export function removeLink(call: Call, link: Link): void {
  const { from, relation, to } = link;
  if (!deleteLink(call, link)) {
    throw new TelarError(
      'not_found',
      say('loom.noSuchLink', { from, relation, to }),
      `telar node get ${from}`,
    );
  }
  linkRemoved.raise(call, link);
}

function expectNotRetired({ id, status }: NodeRow): void {
  if (status !== 'retired') return;
  throw new TelarError(
    'conflict',
    say('loom.retired', { id }),
    `It names its successor, if it has one: telar node get ${id}`,
  );
}

/** Whatever relied on the old node now relies on its successor too. */
function replace(call: Call, successor: NodeRow, old: NodeRow): void {
  cardRetiring.raise(call, old);
  const links = linksOf(call.db, old.id).filter(({ from, to }) => to === old.id && from !== successor.id);
  const earlier = successorOf(call.db, old.id, successor.id);
  if (earlier !== undefined)
    throw new TelarError('conflict', say('loom.alreadyReplaced', { earlier: earlier.id, old: old.id }));
  for (const { from, relation } of links) {
    if (relation === 'contains' || relation === 'replaces' || requireNode(call.db, from).status === 'retired')
      continue;
    addLink(call, { from, relation, to: successor.id });
  }

  if (old.type === 'work') workReplaced.raise(call, { old, successor });
  else updateNode(call, old.id, { status: 'retired', updated_at: call.now });
}
