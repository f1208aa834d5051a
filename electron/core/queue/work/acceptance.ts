import { sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { changeCard } from '#core/loom/cards/cards.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { expectChildrenClosed, finishClosing } from './closing.ts';
import { workReturning } from './occasions.ts';
import { holdOn, settle } from './readiness.ts';

/** Returns the dependants that it freed. */
export function acceptWork(call: Call, work: NodeRow, evidence: string): string[] {
  expectIndependent(call, work);
  expectChildrenClosed(call.db, work);
  if (call.actor.kind === 'agent' && holdOn(call.db, work.id)) {
    throw new TelarError('forbidden', say('queue.heldAcceptance', { work: work.id }));
  }
  appendLine(call, work.id, { kind: 'accepted', text: evidence });
  return finishClosing(call, work.id);
}

/** Its checks passed on what was found wanting, so the next holder runs them again. */
export function rejectWork(call: Call, work: NodeRow, evidence: string): void {
  expectIndependent(call, work);
  workReturning.raise(call, work.id);
  changeCard(call, work, { result: null, verification: null });
  appendLine(call, work.id, { kind: 'rejected', text: evidence });
  call.db.run(query.deleteFrom('check_results').where('work', '=', work.id));
  updateNode(call, work.id, { status: 'pending' });
  settle(call, [work.id]);
}

function expectIndependent(call: ReadCall, { id, status }: NodeRow): void {
  if (status !== 'review') {
    throw new TelarError(
      'conflict',
      say('queue.notInReview', { id, status }),
      'telar work list --status review',
    );
  }
  if (call.actor.kind === 'owner') return;
  const author = call.db.get(
    query
      .selectFrom('leases')
      .innerJoin('sessions', 'sessions.name', 'leases.session')
      .select('sessions.name')
      .where('leases.work', '=', id)
      .where('sessions.root', '=', sessionOf(call).root),
  );
  if (author === undefined) return;
  throw new TelarError(
    'forbidden',
    say('queue.notIndependent', { author: author.name, id }),
    'Leave it to the owner, or to a session that was started apart.',
  );
}
