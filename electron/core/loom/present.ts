import type { ReadCall } from '#core/dispatch/call.ts';
import { currentRevision } from '#core/nodes/cards.ts';
import { sourcesOf } from '#core/nodes/graph.ts';
import { requireNode, toSummary } from '#core/nodes/rows.ts';
import { stateOf } from '#core/work/state.ts';
import type { LoomNode } from '#shared/cards.ts';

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
    replacedBy: call.db.get(sourcesOf(id, 'replaces'))?.id,
  };
}
