import { findSession } from '#core/identity/sessions/sessions.ts';
import type { Call, Reaction } from '#core/kernel/dispatch/call.ts';
import type { LineRow } from '#core/loom/cards/log.ts';
import { cardEdited, lineLogged } from '#core/loom/cards/occasions.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { ancestorsOf } from '#core/loom/links/graph.ts';
import { latestLease, leaseOnWork, liveLeases } from '#core/queue/claims/leases.ts';
import type { LineKind } from '#shared/vocabulary.ts';
import { tell, type Message } from './messages.ts';

/** What the owner did by writing a line of that kind. A note needs no preamble. */
const preambles: Partial<Record<LineKind, string>> = {
  action: 'The owner did this',
  decision: 'The owner decided',
  hold: 'The owner put it on hold',
  resumed: 'The owner lifted its hold',
  released: 'The owner took it back',
  handoff: 'The owner handed it off',
  accepted: 'The owner accepted it',
  rejected: 'The owner did not accept it',
  comment: 'The owner commented on its code',
  closed: 'The owner closed it',
  cancelled: 'The owner cancelled it',
};

/** These answer an agent that gave the work up in order to ask. */
const verdicts: LineKind[] = ['resumed', 'accepted', 'rejected'];
/** Said of a plan, these bear on whoever is doing a part of it. */
const aboutTheWhole: LineKind[] = ['note', 'decision', 'hold'];

/** Anyone's note, and whatever the owner logs, goes to the agents whom it concerns. */
export const inboxReactions: Reaction[] = [
  lineLogged.on((call, line) => {
    const { work, kind, author, author_kind } = line;
    const isOwners = author_kind === 'human' && call.actor.kind === 'owner';
    if (kind !== 'note' && !(isOwners && kind in preambles)) return;
    // Telar words some of the owner's acts for them, such as the decision on a proposal.
    const stopsClose = isOwners || (author_kind === 'telar' && call.actor.kind === 'owner');
    const message = { work, author, stopsClose, text: wordingOf(line) };
    const session = addresseeOf(call, line, isOwners);
    if (session !== undefined) tell(call, session, message);
    if (isOwners && aboutTheWhole.includes(kind)) tellHoldersOfParts(call, message);
  }),

  cardEdited.on((call, { id, status, version }) => {
    if (call.actor.kind !== 'owner' || status !== 'open' || requireNode(call.db, id).version === version)
      return;
    const text = `The owner changed its card. Read it again: telar context get ${id}`;
    const lease = leaseOnWork(call.db, id);
    if (lease !== undefined) tell(call, lease.session, { work: id, text, stopsClose: false });
  }),
];

/** For what the owner logged while nobody held the work. */
export function tellLine(call: Call, session: string, line: LineRow): void {
  tell(call, session, { work: line.work, author: line.author, stopsClose: true, text: wordingOf(line) });
}

export function tellHoldersOfParts(call: Call, message: Message): void {
  const { db } = call;
  for (const { work, session } of db.all(liveLeases))
    if (ancestorsOf(db, work).some(({ id }) => id === message.work)) tell(call, session, message);
}

function addresseeOf({ db }: Call, line: LineRow, isOwners: boolean): string | undefined {
  const lease = latestLease(db, line.work);
  if (lease === undefined || (line.author_kind === 'ai' && line.author === lease.session)) return undefined;
  if (lease.state === 'live' || lease.state === 'expired') return lease.session;
  // One that has lost its claim may be working still, and not know.
  const isConcerned = isOwners && (lease.state === 'lost' || verdicts.includes(line.kind));
  return isConcerned && findSession(db, lease.session)?.ended_at === null ? lease.session : undefined;
}

function wordingOf({ kind, text, why }: LineRow): string {
  const reason = why === null ? '' : `\n${kind === 'hold' ? 'Evidence' : 'Why'}: ${why}`;
  return `${kind in preambles ? `${preambles[kind]}: ` : ''}${text}${reason}`;
}
