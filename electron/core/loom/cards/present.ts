import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { sourcesOf } from '#core/loom/links/graph.ts';
import { stateOf } from '#core/queue/work/state.ts';
import type { LoomNode } from '#shared/cards.ts';
import { currentRevision } from './cards.ts';
import { requireNode, toSummary } from './rows.ts';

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
