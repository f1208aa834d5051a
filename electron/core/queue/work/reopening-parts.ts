import { sql } from 'kysely';
import { enqueue, type JobKind, type JobTools } from '#core/kernel/background/jobs.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { cardOf, changeCard } from '#core/loom/cards/cards.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf } from '#core/loom/links/graph.ts';
import { entriesOf } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { say } from '#shared/messages/say.ts';
import { cancelledWith, waitingFor } from './cancelling.ts';
import { handDownStart, settle } from './readiness.ts';

interface Notes {
  work: string;
  parts: string[];
}

const notesAtOnce = 50;

const hasUnclosedBlocker = sql<boolean>`exists (select 1 from links cross join nodes as blocker on blocker.id = links.target
  where links.source = nodes.id and links.relation = 'blocked_by' and blocker.status != 'closed')`;

/** As with cancelling, the parts come back in one step, and past the first few their notes follow. */
export const notingReopenings: JobKind<Notes> = {
  name: 'note reopenings',
  atOnce: 1,
  run: noteAll,
  recover: noteAll,
};

/**
 * Those that went with it or with its ancestor, and not those that were cancelled for a reason of their own.
 * A part that went a moment ago may not have its result yet.
 */
export function partsCancelledWith(db: Reader, work: NodeRow): string[] {
  const results = [work, ...ancestorsOf(db, work.id)].map(({ id }) => cancelledWith(id).text);
  const family = sql<{ id: string }>`
    with recursive family (id) as (
      select ${work.id}
      union all
      select nodes.id from family cross join links on links.source = family.id and links.relation = 'contains'
        cross join nodes on nodes.id = links.target
        cross join revisions on revisions.node = nodes.id and revisions.version = nodes.version
      where nodes.cancelled = 1
        and coalesce(revisions.card ->> 'result' in ${entriesOf(JSON.stringify(results))}, nodes.closed_at = ${work.closed_at})
    )
    select id from family where id != ${work.id}`;
  return db.all(raw(family)).map(({ id }) => id);
}

export function reopenParts(call: Call, work: string, parts: string[]): void {
  const { db } = call;
  const reopened = query.updateTable('nodes').where('id', 'in', entriesOf(JSON.stringify(parts)));
  db.run(reopened.set({ status: 'pending', closed_at: null, cancelled: 0, starts_at: null }));
  db.run(reopened.set({ status: 'blocked' }).where(hasUnclosedBlocker));
  handDownStart(call, [work]);
  settle(call, [work, ...waitingFor(db, parts).map(({ source }) => source)]);
  note(call, work, parts.slice(0, notesAtOnce));
  if (parts.length > notesAtOnce) enqueue(call, notingReopenings, { work, parts });
}

/** It passes over a part that has its note, or was closed again meanwhile. */
function note(call: Call, work: string, parts: string[]): void {
  for (const part of parts.map((id) => requireNode(call.db, id))) {
    if (part.status === 'closed' || part.status === 'review' || cardOf(call.db, part).result === undefined)
      continue;
    changeCard(call, part, { result: null });
    appendTelarLine(call, part.id, 'reopened', say('log.reopenedWith', { work }));
  }
}

async function noteAll({ work, parts }: Notes, tools: JobTools): Promise<void> {
  for (let from = notesAtOnce; from < parts.length; from += notesAtOnce)
    await tools.write((call) => note(call, work, parts.slice(from, from + notesAtOnce)));
}
