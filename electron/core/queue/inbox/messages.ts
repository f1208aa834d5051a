import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import type { Answered, Inbox } from '#core/kernel/dispatch/inbox.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import type { Notice } from '#shared/events.ts';
import { say } from '#shared/messages/say.ts';

// The one way by which anything that is said to an agent reaches it.

export interface Message {
  work: string | null;
  text: string;
  /** The request that it settles. A reply that shows that request has said it already. */
  source?: string;
  /** Default: the actor. */
  author?: string;
  /** Whether it must be seen before work is closed. Default: when the actor is the owner. */
  stopsClose?: boolean;
}

const charactersOfOne = 2000;
/** Hosts cut what a hook prints at 10,000 characters, and a session's start has other things to say. */
const charactersAtOnce = 5000;
const messagesAtOnce = 30;

const waitingFor = prepared(({ name }: { name: string }) =>
  query.selectFrom('messages').selectAll().where('session', '=', name).orderBy('key'),
);

export function tell({ db, actor }: Call, session: string, message: Message): void {
  const { work, text, source, author = actor.name, stopsClose = actor.kind === 'owner' } = message;
  db.run(
    query
      .insertInto('messages')
      .values({ session, work, text, source, author, stops_close: stopsClose ? 1 : 0 }),
  );
}

export function hasUnheardWords(call: ReadCall): boolean {
  return call.actor.kind === 'agent' && deliverable(call).some(({ stops_close }) => stops_close);
}

/** Work is not closed over words that its agent has not seen. They ride on this refusal, so it comes once. */
export function expectOwnerHeard(call: ReadCall, work: string): void {
  if (!hasUnheardWords(call)) return;
  throw new TelarError(
    'conflict',
    say('queue.unseenWords', { work }),
    'Act on it if it changes anything, then close again.',
  );
}

export const inbox: Inbox = {
  holdsAny: (db, actor) => db.get(waitingFor(actor)) !== undefined,

  keep(call, notices) {
    for (const { work = null, text } of notices) tell(call, call.actor.name, { work, text, author: 'Telar' });
  },

  take(call, answered) {
    if (isLeftToTheTool(answered)) return [];
    const notices: Notice[] = [];
    let room = charactersAtOnce;
    for (const message of deliverable(call)) {
      if (!isSaidBy(answered, message)) {
        const notice = toNotice(message);
        room -= notice.text.length;
        if (room < 0 || notices.length === messagesAtOnce) break;
        notices.push(notice);
      }
      call.db.run(query.deleteFrom('messages').where('key', '=', message.key));
    }
    return notices;
  },
};

function deliverable({ db, actor }: ReadCall): Row<'messages'>[] {
  const isCleared = actor.sight === 'cleared' || actor.sight === 'tainted';
  return db
    .all(waitingFor(actor))
    .filter(({ work }) => work === null || isCleared || requireNode(db, work).confidential === 0);
}

/**
 * An agent reads what its hook said only after the tool has run. So a close must say it itself, and refuse, and a
 * wait would only say it again.
 */
function isLeftToTheTool({ operation, input, reply }: Answered): boolean {
  if (operation !== 'guard.check' || reply?.allow !== true) return false;
  const attempt = [input.tool, input.command].filter((part) => typeof part === 'string').join(' ');
  return attempt.includes('telar') && /work[ ._]close|(question|approval)[ ._]wait/.test(attempt);
}

function isSaidBy({ reply }: Answered, { source }: Row<'messages'>): boolean {
  return source !== null && reply?.id === source;
}

function toNotice({ work, source, text, author }: Row<'messages'>): Notice {
  const [noun] = source?.split('-') ?? [];
  const whole = source === null ? `telar work history ${work}` : `telar ${noun} wait ${source}`;
  const isLong = text.length > charactersOfOne;
  return {
    kind: 'note',
    work: work ?? undefined,
    author,
    text: isLong ? `${text.slice(0, charactersOfOne).toWellFormed()}… (${whole})` : text,
  };
}
