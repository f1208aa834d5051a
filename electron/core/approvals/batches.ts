import { isAbsolute, resolve } from 'node:path';
import type { Call, ReadCall } from '#core/dispatch/call.ts';
import { cardOf } from '#core/nodes/cards.ts';
import { requireNode } from '#core/nodes/rows.ts';
import { expectHolder } from '#core/work/leases.ts';
import { ownerAnswered } from '#core/work/owner-waits.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import type { Batch, BatchSummary } from '#shared/operations/approvals.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { hour, iso } from '#shared/time.ts';
import type { BatchStatus } from '#shared/vocabulary.ts';
import { expectPending, requireRequest } from './inbox.ts';

type BatchRow = Row<'batches'>;

const approvalLasts = hour;

export function requestBatch(
  call: Call,
  { work, destination, summary, actions }: ValidInput<'approval.request'>,
): BatchRow {
  const { db } = call;
  expectHolder(call, requireNode(db, work, 'work'));
  requireNode(db, destination, 'resource');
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
  for (const [position, { command, why, cwd }] of actions.entries()) {
    const action = { id: nextId(db, 'action'), batch: id, position, command, why, cwd: folderOf(call, cwd) };
    db.run(query.insertInto('actions').values({ ...action, status: 'pending' }));
  }
  call.changed(id, work);
  call.emit({ type: 'waiting', kind: 'approval', id, work });
  return batch;
}

function folderOf({ place }: ReadCall, given: string | undefined): string | null {
  if (given === undefined) return place.cwd ?? null;
  if (isAbsolute(given) || place.cwd !== undefined) return resolve(place.cwd ?? '', given);
  throw new TelarError(
    'invalid',
    `cwd: "${given}" is relative, and the call names no folder.`,
    'Give its whole path.',
  );
}

/** Approving some actions rejects the rest. Any other decision approves none. */
export function decideBatch(
  call: Call,
  { id, decision, actions: chosen, comment }: ValidInput<'approval.decide'>,
): BatchRow {
  const { db, now } = call;
  const batch = requireRequest(db, 'batches', id);
  expectPending(batch);
  const all = actionsOf(db, id).map((action) => action.id);
  const foreign = chosen?.find((action) => !all.includes(action));
  if (foreign !== undefined) {
    throw new TelarError(
      'invalid',
      `actions: ${foreign} is not in ${id}.`,
      `Its actions are ${all.join(', ')}.`,
    );
  }

  const approved = new Set(decision === 'approve' ? (chosen ?? all) : []);
  for (const action of all) {
    db.run(
      query
        .updateTable('actions')
        .set({ status: approved.has(action) ? 'approved' : 'rejected' })
        .where('id', '=', action),
    );
  }
  const statuses: Record<typeof decision, BatchStatus> = {
    approve: approved.size === all.length ? 'approved' : 'partly_approved',
    reject: 'rejected',
    request_changes: 'changes_requested',
  };
  call.changed(id);
  ownerAnswered(call, batch.work);
  return db.returning(
    query
      .updateTable('batches')
      .set({
        status: statuses[decision],
        comment: comment ?? null,
        decided_at: now,
        expires_at: approved.size > 0 ? now + approvalLasts : null,
      })
      .where('id', '=', id)
      .returningAll(),
  );
}

export function summariseBatch({ db, now }: ReadCall, batch: BatchRow): BatchSummary {
  const destination = cardOf(db, requireNode(db, batch.destination));
  return {
    id: batch.id,
    status: batch.expires_at !== null && batch.expires_at <= now ? 'expired' : batch.status,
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
  const actions = actionsOf(call.db, batch.id).map(({ id, command, why, cwd, status }) => ({
    id,
    command,
    why,
    cwd: cwd ?? undefined,
    status,
  }));
  return { ...summariseBatch(call, batch), actions, comment: batch.comment ?? undefined };
}

function actionsOf(db: Reader, batch: string): Row<'actions'>[] {
  return db.all(query.selectFrom('actions').selectAll().where('batch', '=', batch).orderBy('position'));
}
