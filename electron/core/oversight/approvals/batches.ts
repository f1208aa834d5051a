import type { Keyring } from '#core/identity/owner/keyring.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { passOnTaint } from '#core/loom/confidentiality/visibility.ts';
import { expectHolder } from '#core/queue/claims/leases.ts';
import { ownerAnswered } from '#core/queue/claims/owner-waits.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { inEnglish, say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { Batch, BatchSummary } from '#shared/operations/oversight/approvals.ts';
import { hour, iso, minute } from '#shared/time.ts';
import type { BatchStatus } from '#shared/vocabulary.ts';
import type { Wording } from '#shared/wording.ts';
import { storedBinding } from './binding.ts';
import { addGrant } from './grants.ts';
import { expectPending, requireRequest } from './inbox.ts';
import type { BoundAction } from './requesting.ts';
import { statementOf } from './spending.ts';

type BatchRow = Row<'batches'>;

const approvalLasts = hour;

export function requestBatch(
  call: Call,
  { work, destination, summary }: Pick<BatchRow, 'work' | 'destination' | 'summary'>,
  actions: BoundAction[],
): BatchRow {
  const { db } = call;
  expectHolder(call, requireNode(db, work, 'work'));
  requireNode(db, destination, 'resource');
  passOnTaint(call, work);
  const id = nextId(db, 'approval');
  const batch = db.returning(
    query
      .insertInto('batches')
      .values({
        id,
        work,
        destination,
        summary,
        session: call.actor.name,
        status: 'pending',
        created_at: call.now,
      })
      .returningAll(),
  );
  for (const [position, action] of actions.entries()) {
    db.run(
      query
        .insertInto('actions')
        .values({ ...action, id: nextId(db, 'action'), batch: id, position, status: 'pending' }),
    );
  }
  call.changed(id, work);
  call.emit({ type: 'waiting', kind: 'approval', id, work });
  return batch;
}

/** Approving some actions rejects the rest. Any other decision approves none. */
export function decideBatch(
  call: Call,
  keyring: Keyring,
  { id, decision, actions: chosen, comment, always, minutes }: ValidInput<'approval.decide'>,
): BatchRow {
  const { db, now } = call;
  const batch = requireRequest(db, 'batches', id);
  expectPending(batch);
  const all = actionsOf(db, id).map((action) => action.id);
  const foreign = chosen?.find((action) => !all.includes(action));
  if (foreign !== undefined) {
    throw new TelarError(
      'invalid',
      say('oversight.foreignAction', { foreign, id }),
      `Its actions are ${all.join(', ')}.`,
    );
  }

  if (minutes !== undefined && (decision !== 'approve' || (chosen ?? all).length < all.length)) {
    throw new TelarError('invalid', say('oversight.minutesWithRejection'));
  }
  const approved = new Set(decision === 'approve' ? (chosen ?? all) : []);
  const { work, destination } = batch;
  const expiry = approved.size > 0 ? now + approvalLasts : null;
  for (const action of actionsOf(db, id)) {
    const isApproved = approved.has(action.id);
    const { command, cwd } = action;
    // A grant takes the place of the single use, so that revoking it leaves nothing behind.
    const signs = isApproved && !always && minutes === undefined;
    const signature = signs
      ? keyring.sign(statementOf({ ...action, work, destination, expires_at: expiry }))
      : null;
    db.run(
      query
        .updateTable('actions')
        .set({ status: isApproved ? 'approved' : 'rejected', signature })
        .where('id', '=', action.id),
    );
    if (!isApproved || !always) continue;
    // A standing approval is for every later commit.
    const binding = JSON.stringify({ ...storedBinding(action), trees: undefined });
    addGrant(call, keyring, { destination, work: null, command, cwd, binding, expires_at: null });
  }
  if (minutes !== undefined) {
    addGrant(call, keyring, {
      destination,
      work,
      command: null,
      cwd: null,
      binding: null,
      expires_at: now + Math.round(minutes * minute),
    });
  }
  const statuses: Record<typeof decision, BatchStatus> = {
    approve: approved.size === all.length ? 'approved' : 'partly_approved',
    reject: 'rejected',
    request_changes: 'changes_requested',
  };
  call.changed(id);
  const verdict = `The decision on ${id}: ${statuses[decision].replace('_', ' ')}`;
  ownerAnswered(call, batch, {
    text: comment === undefined ? `${verdict}.` : `${verdict}. The owner says: ${comment}`,
    // A plain yes changes nothing about the work.
    stopsClose: comment !== undefined || approved.size < all.length,
  });
  return db.returning(
    query
      .updateTable('batches')
      .set({
        status: statuses[decision],
        comment: comment ?? null,
        decided_at: now,
        expires_at: expiry,
      })
      .where('id', '=', id)
      .returningAll(),
  );
}

/** A use takes its action's signature, and a standing approval leaves none, so only an unused one can lapse. */
function hasLapsed(db: Reader, { id, expires_at }: BatchRow, now: number): boolean {
  return (
    expires_at !== null && expires_at <= now && actionsOf(db, id).some(({ signature }) => signature !== null)
  );
}

export function summariseBatch({ db, now }: ReadCall, batch: BatchRow): BatchSummary {
  const destination = cardOf(db, requireNode(db, batch.destination));
  return {
    id: batch.id,
    status: hasLapsed(db, batch, now) ? 'expired' : batch.status,
    summary: batch.summary,
    work: batch.work,
    workTitle: requireNode(db, batch.work).title,
    session: batch.session,
    destination: batch.destination,
    destinationTitle: destination.title,
    environment: destination.environment,
    createdAt: iso(batch.created_at),
    decidedAt: iso(batch.decided_at),
    expiresAt: iso(batch.expires_at),
  };
}

export function presentBatch(call: ReadCall, batch: BatchRow): Batch {
  const rows = actionsOf(call.db, batch.id).map((row) => ({ ...row, ...storedBinding(row) }));
  const actions = rows.map(({ id, command, why, cwd, scripts, status, used_at, losses_wording }) => ({
    id,
    command,
    why,
    cwd: cwd ?? undefined,
    scripts,
    ...lossesIn(losses_wording),
    status,
    usedAt: iso(used_at),
  }));
  const trees = rows.flatMap((row) => row.trees ?? []);
  return {
    ...summariseBatch(call, batch),
    actions,
    commit: trees[0]?.commit,
    clean: trees.length === 0 ? undefined : trees.every(({ changes }) => changes === undefined),
    ships: rows.some(({ ships }) => ships) || undefined,
    comment: batch.comment ?? undefined,
  };
}

function lossesIn(stored: string | null): Pick<Batch['actions'][number], 'loses' | 'losesWording'> {
  const losesWording = stored === null ? undefined : (JSON.parse(stored) as Wording[]);
  return { loses: losesWording?.map(inEnglish), losesWording };
}

export function actionsOf(db: Reader, batch: string): Row<'actions'>[] {
  return db.all(query.selectFrom('actions').selectAll().where('batch', '=', batch).orderBy('position'));
}
