import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { currentRevision } from '#core/loom/cards/cards.ts';
import { requireNode, toSummary } from '#core/loom/cards/rows.ts';
import { successorOf } from '#core/loom/links/graph.ts';
import type { LoomNode } from '#shared/cards.ts';
import { stateOf } from './state.ts';

/** The node as it now stands, flat: its identity, its card and, for work, its place in the queue. */
export function presentNode(call: ReadCall, id: string): LoomNode {
  const node = requireNode(call.db, id);
  const { card, author } = currentRevision(call.db, node);
  return {
    ...toSummary(node),
    ...card,
    ...(node.type === 'work' ? stateOf(call, node, card) : {}),
    author: author.name,
    authorKind: author.kind,
    replacedBy: successorOf(call.db, id)?.id,
  };
}
