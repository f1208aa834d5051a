import type { Call } from '#core/kernel/dispatch/call.ts';
import { authorOf } from '#core/loom/authorship/author.ts';
import { preparedByColumns } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import type { CardEvent } from '#shared/vocabulary.ts';

const addEvent = preparedByColumns((row: Omit<Row<'card_events'>, 'key'>) =>
  query.insertInto('card_events').values(row),
);

/** The status of work is left out, because its log tells that. */
export function recordEvents({ db, actor, now }: Call, before: Row<'nodes'>, after: Row<'nodes'>): void {
  const events: CardEvent[] = [];
  if (after.type !== 'work' && after.status !== before.status)
    events.push(after.status === 'retired' ? 'retired' : 'activated');
  if (after.confidential !== before.confidential)
    events.push(after.confidential ? 'made_confidential' : 'made_public');
  if (after.project !== before.project) events.push('moved');
  const { kind, name } = authorOf(actor);
  for (const event of events) {
    db.run(
      addEvent({ node: after.id, version: after.version, event, author_kind: kind, author: name, at: now }),
    );
  }
}
