import type { Call } from '#core/kernel/dispatch/call.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { asFound, findingsOn, identityOf, storeFinding, type FindingRow } from './findings.ts';
import { expectMergeable } from './merge.ts';
import { openRun } from './runs.ts';
import { foundOn, isLive } from './trouble.ts';

/** It joins the run under way, or waits for the next. Proposing again what waits, or was turned down, adds nothing. */
export function propose(call: Call, { fix, nodes, why }: ValidInput<'gc.propose'>): FindingRow {
  const { db } = call;
  const [node, other] = nodes.map((id) => requireNode(db, id));
  if (node === undefined || (fix === 'merge') !== (other !== undefined)) {
    throw new TelarError(
      'invalid',
      say('cleanUp.wrongCount', { fix, ids: fix === 'merge' ? say('cleanUp.twoIds') : say('cleanUp.oneId') }),
    );
  }
  if (other === undefined) expectRemovable(node, fix);
  else expectMergeable(db, node, other);

  const found = foundOn(db, { cause: `${fix}_proposed`, detail: why }, node, other);
  const earlier = findingsOn(db, node.id).find(
    (row) => row.state !== 'resolved' && identityOf(asFound(row)) === identityOf(found),
  );
  // The earlier reason is not told: its writer may have read what this caller may not.
  if (earlier !== undefined) return { ...earlier, detail: why };
  const finding = storeFinding(call, found, { run: openRun(db)?.id, proposed_by: call.actor.name });
  call.changed(finding.id, ...nodes);
  return finding;
}

function expectRemovable(node: NodeRow, fix: string): void {
  if (!isLive(node))
    throw new TelarError('conflict', say('cleanUp.alreadyGone', { node: node.id, status: node.status }));
  if ((node.type === 'work') === (fix === 'cancel')) return;
  throw new TelarError('invalid', say('cleanUp.wrongWayOut', { node: node.id, type: node.type }));
}
