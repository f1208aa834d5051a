import { sql } from 'kysely';
import { sessionOf } from '#core/identity/sessions/sessions.ts';
import type { ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { tell } from '#core/queue/inbox/messages.ts';
import { folded } from '#db/folded.ts';
import { readCursor } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { second } from '#shared/time.ts';

// What batches, questions and proposals have in common: they wait in the owner's inbox.

const nouns = { batches: 'approval', questions: 'question', proposals: 'proposal' };
const headlines = { batches: 'summary', questions: 'question', proposals: 'title' };
type Inbox = keyof typeof nouns;

export function requireRequest<Table extends Inbox>(db: Reader, table: Table, id: string): Row<Table> {
  const request = db.get(query.selectFrom<Inbox>(table).selectAll().where('id', '=', id));
  if (request !== undefined) return request as Row<Table>;
  throw new TelarError('not_found', say('kernel.notFound', { id }), `telar ${nouns[table]} list`);
}

/** Returns `limit + 1` rows, for `toPage`. */
export function listRequests<Table extends Inbox>(
  { db, actor }: ReadCall,
  table: Table,
  {
    waiting,
    containing,
    work,
    limit,
    cursor,
  }: { waiting?: boolean; containing?: string; work?: string; limit: number; cursor?: string },
): Row<Table>[] {
  let requests = query
    .selectFrom<Inbox>(table)
    .selectAll()
    .orderBy('key', waiting ? 'asc' : 'desc');
  if (waiting !== undefined) requests = requests.where('status', waiting ? '=' : '!=', 'pending');
  // Even a page that is censored would tell, by having a next one, what a confidential request says.
  if (actor.kind === 'agent' && (containing ?? work) !== undefined)
    throw new TelarError('forbidden', say('oversight.onlyOwnerSearches'));
  if (work !== undefined) requests = requests.where('work', '=', work);
  if (containing !== undefined) {
    const wanted = folded(containing);
    requests = requests.where(
      sql<boolean>`(id = ${wanted} or instr(folded(${sql.ref(headlines[table])}), ${wanted}))`,
    );
  }
  if (cursor !== undefined) requests = requests.where('key', waiting ? '>' : '<', readCursor(cursor, 1)[0]);
  return db.all(requests.limit(limit + 1)) as Row<Table>[];
}

export function countWaiting(db: Reader, table: Inbox): number {
  const count = query.selectFrom(table).select((eb) => eb.fn.countAll<number>().as('count'));
  return db.one(count.where('status', '=', 'pending')).count;
}

export async function waitForOwner(
  stage: Stage,
  table: Inbox,
  id: string,
  timeoutSeconds: number,
): Promise<void> {
  const isPending = ({ db }: ReadCall): boolean => requireRequest(db, table, id).status === 'pending';
  if (!stage.read(isPending)) return;
  const isLaunched = stage.read((call) => call.actor.kind === 'agent' && sessionOf(call).role !== null);
  if (!isLaunched) return stage.untilChanged(id, timeoutSeconds * second);
  const text = 'Do not wait: end your turn now. Telar starts you again with the answer.';
  await stage.write((call) => tell(call, call.actor.name, { work: null, text, author: 'Telar' }));
}

export function expectPending({ id, status }: Row<Inbox>): void {
  if (status !== 'pending') throw new TelarError('conflict', say('oversight.alreadyDecided', { id, status }));
}
