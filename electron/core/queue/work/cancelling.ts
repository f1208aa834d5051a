import { sql } from 'kysely';
import { enqueue, type JobKind, type JobTools } from '#core/kernel/background/jobs.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor, type Author } from '#core/loom/authorship/author.ts';
import { cardOf, changeCard } from '#core/loom/cards/cards.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode, updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { expectHolderIfHeld } from '#core/queue/claims/leases.ts';
import { tellHoldersOfParts } from '#core/queue/inbox/reactions.ts';
import { entriesOf } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { textOf } from '#shared/wording.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { expectUnclosed, markClosed } from './closing.ts';
import { putOnHold } from './holds.ts';
import { handDownStart, holdOn } from './readiness.ts';

interface Notes {
  parts: string[];
  reason: Said;
}

const notesAtOnce = 50;

/** All the parts are cancelled in one step. Saying why on each is slow, so past the first few it is done afterwards. */
export const notingCancellations: JobKind<Notes> = {
  name: 'note cancellations',
  atOnce: 1,
  run: noteAll,
  recover: noteAll,
};

/** Cancels work with its unclosed descendants. Returns the dependants, which it puts on hold. */
export function cancelWork(call: Call, work: NodeRow, reason: Said): string[] {
  const { db } = call;
  expectUnclosed(work);
  if (call.actor.kind === 'owner')
    tellHoldersOfParts(call, { work: work.id, text: `The owner cancelled it: ${textOf(reason)}` });
  const parts = unclosedParts(db, work.id);
  const family = [work.id, ...parts.map(({ id }) => id)];
  const held = holdDependants(call, family);

  const notes = {
    reason: cancelledWith(work.id),
    parts: parts.flatMap(({ id, isInvolved }) => (isInvolved ? [] : id)),
  };
  const closed = { status: 'closed', cancelled: 1, closed_at: call.now, ready_at: null } as const;
  db.run(
    query
      .updateTable('nodes')
      .set(closed)
      .where('id', 'in', entriesOf(JSON.stringify(notes.parts))),
  );
  for (const { id, isInvolved } of parts.toReversed())
    if (isInvolved) markCancelled(call, requireNode(db, id), notes.reason, telarAuthor);
  markCancelled(call, requireNode(db, work.id), reason);
  handDownStart(call, family);

  note(call, notes.parts.slice(0, notesAtOnce), notes.reason);
  if (notes.parts.length > notesAtOnce) enqueue(call, notingCancellations, notes);
  return held;
}

/** The result of a part that went with its ancestor, by which reopening knows it. */
export function cancelledWith(id: string): Message {
  return say('log.cancelledWith', { id });
}

/** Parents first. A part is involved when a claim, a hold or a request has to end with it. */
export function unclosedParts(db: Reader, id: string): { id: string; isInvolved: 0 | 1 }[] {
  return db.all(
    raw(sql<{ id: string; isInvolved: 0 | 1 }>`
      with recursive family (id) as (
        select ${id}
        union all
        select nodes.id from family cross join links on links.source = family.id and links.relation = 'contains'
          cross join nodes on nodes.id = links.target where nodes.status != 'closed'
      )
      select id, exists (select 1 from holds where work = family.id)
        or exists (select 1 from leases where work = family.id and state in ('live', 'expired'))
        or exists (select 1 from batches where work = family.id and status = 'pending')
        or exists (select 1 from questions where work = family.id and status = 'pending') as isInvolved
      from family where id != ${id}`),
  );
}

/** The links by which unclosed work outside a family waits for a member of it. */
export function waitingFor(db: Reader, family: string[]): { source: string; target: string }[] {
  const members = entriesOf(JSON.stringify(family));
  return db.all(
    query
      .selectFrom('links')
      .crossJoin('nodes')
      .select(['source', 'target'])
      .whereRef('nodes.id', '=', 'links.source')
      .where('target', 'in', members)
      .where('relation', '=', 'blocked_by')
      .where('source', 'not in', members)
      .where('nodes.status', '!=', 'closed'),
  );
}

function holdDependants(call: Call, family: string[]): string[] {
  const { db } = call;
  const waiting = waitingFor(db, family);
  for (const { source, target } of waiting) {
    if (holdOn(db, source) !== undefined) continue;
    putOnHold(call, source, {
      author: telarAuthor,
      evidence: say('log.blockerCancelled', { blocker: target }),
      needed: say('log.decideAgain'),
    });
  }
  return [...new Set(waiting.map(({ source }) => source))];
}

export function markCancelled(call: Call, work: NodeRow, reason: Said, author?: Author): void {
  expectHolderIfHeld(call, work);
  // A hold asks for the owner's word, and cancelling would be a way round it.
  if (call.actor.kind === 'agent' && holdOn(call.db, work.id)) {
    const hint = `Leave them a note: telar work log ${work.id} TEXT --kind note`;
    throw new TelarError('forbidden', say('queue.heldCancelling', { work: work.id }), hint);
  }
  recordReason(call, work, reason, author);
  updateNode(call, work.id, { cancelled: 1 });
  markClosed(call, work.id);
}

function recordReason(call: Call, work: NodeRow, reason: Said, author?: Author): void {
  changeCard(call, work, { result: textOf(reason) }, { author });
  appendLine(call, work.id, { kind: 'cancelled', text: reason, boilerplate: true });
}

/** It passes over a part that has its note, or was reopened meanwhile. */
function note(call: Call, parts: string[], reason: Said): void {
  for (const part of parts.map((id) => requireNode(call.db, id)))
    if (part.cancelled && cardOf(call.db, part).result !== textOf(reason))
      recordReason(call, part, reason, telarAuthor);
}

async function noteAll({ parts, reason }: Notes, tools: JobTools): Promise<void> {
  for (let from = notesAtOnce; from < parts.length; from += notesAtOnce)
    await tools.write((call) => note(call, parts.slice(from, from + notesAtOnce), reason));
}
