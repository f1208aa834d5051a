import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Notice } from '#shared/events.ts';
import { leaseOfSession, updateLease, type LeaseRow } from './leases.ts';

const notesAtOnce = 5;
const charactersShown = 2000;

const notesAfter = prepared(({ work, shown_line }: LeaseRow) =>
  query
    .selectFrom('log')
    .select(['id', 'text', 'author', 'author_kind'])
    .where('work', '=', work)
    .where('kind', '=', 'note')
    .where('id', '>', shown_line)
    .orderBy('id')
    .limit(notesAtOnce),
);

/** The notes that others left on the caller's work since its last call. Each is handed out once. */
export function takeNotes({ db, actor }: Call): Notice[] {
  const lease = leaseOfSession(db, actor.name);
  if (lease === undefined) return [];
  const { work } = lease;
  const notes = db.all(notesAfter(lease));
  const last = notes.at(-1);
  if (last !== undefined) updateLease(db, lease, { shown_line: last.id });
  return notes
    .filter(({ author, author_kind }) => author_kind !== 'ai' || author !== actor.name)
    .map(({ text, author }) => ({
      kind: 'note',
      work,
      author,
      text:
        text.length > charactersShown
          ? `${text.slice(0, charactersShown)}… (telar work history ${work})`
          : text,
    }));
}
