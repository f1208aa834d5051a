import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { Actor, Call } from '#core/kernel/dispatch/call.ts';
import { requireNode, updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import type { Tables } from '#db/tables.ts';

/** Keeps confidential nodes out of a list for a session without clearance, so that its pages stay full. */
export function shownTo({ sight }: Actor): (eb: ExpressionBuilder<Tables, 'nodes'>) => Expression<SqlBool> {
  return (eb) => (sight === 'public' ? eb('nodes.confidential', '=', 0) : eb.and([]));
}

export function isShownTo({ sight }: Actor, node: NodeRow): boolean {
  return sight !== 'public' || node.confidential === 0;
}

export function onlyShownTo(actor: Actor, nodes: NodeRow[]): NodeRow[] {
  return nodes.filter((node) => isShownTo(actor, node));
}

/** Called wherever text is stored on a node: what a session writes after reading a confidential one is so too. */
export function passOnTaint(call: Call, id: string): void {
  if (call.actor.sight !== 'tainted' || requireNode(call.db, id).confidential) return;
  updateNode(call, id, { confidential: 1 });
  call.notify({
    kind: 'warning',
    text: `${id} is confidential now, because this session has read confidential cards.`,
  });
}
