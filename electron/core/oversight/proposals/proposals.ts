import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { lastReview, recordReview } from '#core/loom/authorship/ledger.ts';
import { currentRevision } from '#core/loom/cards/cards.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { expectPending, requireRequest } from '#core/oversight/approvals/inbox.ts';
import { leaseOfSession, standingLease } from '#core/queue/claims/leases.ts';
import { tell } from '#core/queue/inbox/messages.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { OperationName } from '#shared/operations/index.ts';
import type { ProposalReceipt } from '#shared/operations/oversight/proposals.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { attempt, Withheld } from './attempt.ts';
import { keyOf } from './loosening.ts';
import { isStale, readProposal, receiptOf, type ProposalRow, type ProposedWrite } from './present.ts';
import type { Trace } from './trace.ts';

/** Asking twice for the same thing troubles the owner once. */
export function propose(
  call: Call,
  operation: OperationName,
  input: object,
  { reasons, effect }: Withheld,
): ProposalReceipt {
  const { db, actor, place, now } = call;
  const asked = { session: actor.name, effect: JSON.stringify(effect), reasons: JSON.stringify(reasons) };
  const waiting = query.selectFrom('proposals').selectAll().where('status', '=', 'pending');
  const earlier = db.get(waiting.where((eb) => eb.and(asked)));
  if (earlier !== undefined) return receiptOf(earlier);

  const id = nextId(db, 'proposal');
  const work = leaseOfSession(db, actor.name)?.work;
  const subject = reasons[0]?.node ?? '';
  const changed = effect.changes.find((change) => change.id === subject);
  const { title } = (changed?.before ?? changed?.after)?.card ?? requireNode(db, subject);
  const write: ProposedWrite = { operation, input, actor, place };
  call.changed(id);
  call.emit({ type: 'waiting', kind: 'proposal', id, work: work ?? id });
  const row = { ...asked, id, work, title, write: JSON.stringify(write), created_at: now };
  return receiptOf(
    db.returning(
      query
        .insertInto('proposals')
        .values({ ...row, status: 'pending' })
        .returningAll(),
    ),
  );
}

/** The write is made again as its agent, who so stays the author, and must do what the owner was shown. */
export function acceptProposal(
  call: Call,
  handlers: Partial<Handlers>,
  id: string,
  comment?: string,
): ProposalRow {
  const row = requirePending(call, id);
  const { write, effect, reasons } = readProposal(row);
  const stale = (cause: Said): TelarError =>
    new TelarError(
      'conflict',
      say('oversight.staleProposal', { id, cause }),
      `Reject it, and its agent can propose again: telar proposal reject ${id} --owner`,
    );
  if (isStale(call.db, effect)) throw stale(say('oversight.changedSince'));

  const handler = handlers[write.operation] as (call: Call, input: object) => object;
  const shown = new Set(reasons.map(keyOf));
  let made: { trace: Trace } | Withheld;
  try {
    made = attempt(
      { ...call, actor: write.actor, place: write.place },
      (asAgent) => handler(asAgent, write.input),
      (reason) => shown.has(keyOf(reason)),
    );
  } catch (thrown) {
    throw thrown instanceof TelarError ? stale(causeOf(thrown)) : thrown;
  }
  if (made instanceof Withheld) throw stale(say('oversight.loosensMore'));

  reviewRevised(call, made.trace);
  return decide(call, row, 'accepted', comment);
}

export function rejectProposal(call: Call, id: string, comment?: string): ProposalRow {
  return decide(call, requirePending(call, id), 'rejected', comment);
}

function requirePending({ db }: Call, id: string): ProposalRow {
  const row = requireRequest(db, 'proposals', id);
  expectPending(row);
  return row;
}

/** The owner was shown these cards whole, and none of their logs. */
function reviewRevised({ db }: Call, { standIns, before }: Trace): void {
  for (const id of [...standIns.keys(), ...before.keys()]) {
    const node = requireNode(db, id);
    if (node.version === before.get(id)?.version) continue;
    recordReview(db, id, currentRevision(db, node).attribution, {
      ...lastReview(db, id),
      version: node.version,
    });
  }
}

function decide(
  call: Call,
  row: ProposalRow,
  status: 'accepted' | 'rejected',
  comment?: string,
): ProposalRow {
  const { id, work } = row;
  call.changed(id);
  const verdict = (said?: string): Message =>
    say('log.proposalDecided', { status, id, said: said ? `: ${said}` : '.' });
  // An answer to what is confidential stays out of a log that everyone reads.
  const isPrivate =
    work !== null &&
    readProposal(row).write.actor.sight === 'tainted' &&
    !requireNode(call.db, work).confidential;
  if (work !== null) appendTelarLine(call, work, 'note', verdict(isPrivate ? undefined : comment));
  const getsTheNote = !isPrivate && standingLease(call.db, row.session)?.work === work;
  if (!getsTheNote) tell(call, row.session, { work, text: verdict(comment).text, source: id });
  const decided = { status, comment, decided_at: call.now };
  return call.db.returning(query.updateTable('proposals').set(decided).where('id', '=', id).returningAll());
}
