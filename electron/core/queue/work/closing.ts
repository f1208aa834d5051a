import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Head } from '#core/kernel/git/head.ts';
import { cardOf, changeCard } from '#core/loom/cards/cards.ts';
import { appendLine, appendTelarLine } from '#core/loom/cards/log.ts';
import { updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, parentOf, sourcesOf, targetsOf, unclosed } from '#core/loom/links/graph.ts';
import { endLease, updateLease } from '#core/queue/claims/leases.ts';
import { withdrawRequests } from '#core/queue/claims/owner-waits.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';
import { expectCriteriaMet, tick } from './criteria.ts';
import { dropHold } from './holds.ts';
import { recordLesson } from './lessons.ts';
import { workFinished, workReturning } from './occasions.ts';
import { settle } from './readiness.ts';

export interface Closing {
  result: string;
  verification: string;
  met?: number[];
  learned?: string;
  head?: Head;
  /** It goes to review, and is closed when it is accepted. */
  needsAcceptance?: boolean;
  /** What it changed was meant to change, as by a job's run, and nobody need read it. */
  isRoutine?: boolean;
}

/** Returns the dependants that it freed. */
export function closeWork(call: Call, unticked: NodeRow, closing: Closing): string[] {
  const { db } = call;
  const { result, verification, met = [], learned, head, needsAcceptance } = closing;
  expectUnclosed(unticked);
  expectChildrenClosed(db, unticked);
  const work = tick(call, unticked, met, true);
  expectCriteriaMet(work, cardOf(db, work));

  changeCard(call, work, { result, verification });
  if (learned !== undefined) recordLesson(call, work, learned);
  appendLine(call, work.id, {
    kind: needsAcceptance ? 'submitted' : 'closed',
    text: result,
    boilerplate: true,
  });
  const lease = endLease(call, work.id);
  if (lease && head) updateLease(db, lease, { branch: head.branch ?? null, last_commit: head.commit });
  if (!closing.isRoutine) workFinished.raise(call, work.id);
  if (!needsAcceptance) return finishClosing(call, work.id);
  withdrawRequests(call, work.id);
  updateNode(call, work.id, { status: 'review' });
  call.emit({ type: 'waiting', kind: 'acceptance', id: work.id, work: work.id });
  return [];
}

/** Returns the dependants that it freed. */
export function finishClosing(call: Call, id: string): string[] {
  const freed = markClosed(call, id);
  for (const each of freed) appendTelarLine(call, each, 'unblocked', say('log.unblocked', { id }));
  return freed;
}

/** The change of state alone, with no line logged. Returns the dependants that it freed. */
export function markClosed(call: Call, id: string, at = call.now): string[] {
  endLease(call, id);
  dropHold(call, id);
  withdrawRequests(call, id);
  updateNode(call, id, { status: 'closed', closed_at: at });
  return settleAround(call, id);
}

/** The change of state alone, with no line logged. */
export function markReopened(call: Call, id: string): void {
  updateNode(call, id, { status: 'pending', closed_at: null, cancelled: 0 });
  settleAround(call, id);
}

/** Reopens its closed ancestors too, because a parent closes after its children. */
export function reopenWork(call: Call, work: NodeRow, reason: Said): void {
  if (work.status !== 'closed')
    throw new TelarError('conflict', say('queue.notClosed', { work: work.id, status: work.status }));
  for (const reopened of [
    work,
    ...ancestorsOf(call.db, work.id).filter(({ status }) => status === 'closed'),
  ]) {
    workReturning.raise(call, reopened.id);
    changeCard(call, reopened, { result: null, verification: null });
    if (reopened === work)
      appendLine(call, work.id, { kind: 'reopened', text: reason, boilerplate: typeof reason !== 'string' });
    else appendTelarLine(call, reopened.id, 'reopened', say('log.reopenedWith', { work: work.id }));
    markReopened(call, reopened.id);
  }
}

export function expectUnclosed({ id, status }: NodeRow): void {
  if (status !== 'closed') return;
  const hint = `What is left to do becomes new work: telar work start TITLE --origin ${id}`;
  throw new TelarError('conflict', say('queue.closed', { id }), hint);
}

export function expectChildrenClosed(db: Reader, { id }: NodeRow): void {
  const children = db.all(unclosed(targetsOf(id, 'contains')).limit(10)).map((child) => child.id);
  if (children.length === 0) return;
  throw new TelarError(
    'not_ready',
    say('queue.openChildren', { id, children }),
    `Release it, and it is ready again when they are: telar work release ${id}`,
  );
}

function settleAround(call: Call, id: string): string[] {
  const parent = parentOf(call.db, id);
  settle(call, parent ? [id, parent.id] : [id]);
  return settle(
    call,
    call.db.all(unclosed(sourcesOf(id, 'blocked_by'))).map((dependant) => dependant.id),
  );
}
