import type { ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { readCursor } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { second } from '#shared/time.ts';

// What batches, questions and proposals have in common: they wait in the owner's inbox.

const nouns = { batches: 'approval', questions: 'question', proposals: 'proposal' };
type Inbox = keyof typeof nouns;

export function requireRequest<Table extends Inbox>(db: Reader, table: Table, id: string): Row<Table> {
  const request = db.get(query.selectFrom<Inbox>(table).selectAll().where('id', '=', id));
  if (request !== undefined) return request as Row<Table>;
  throw new TelarError('not_found', say('kernel.notFound', { id }), `telar ${nouns[table]} list`);
}

/** Returns `limit + 1` rows, for `toPage`. */
export function listRequests<Table extends Inbox>(
  db: Reader,
  table: Table,
  { waiting, limit, cursor }: { waiting?: boolean; limit: number; cursor?: string },
): Row<Table>[] {
  let requests = query
    .selectFrom<Inbox>(table)
    .selectAll()
    .orderBy('key', waiting ? 'asc' : 'desc');
  if (waiting !== undefined) requests = requests.where('status', waiting ? '=' : '!=', 'pending');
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
  if (stage.read(isPending)) await stage.untilChanged(id, timeoutSeconds * second);
}

export function expectPending({ id, status }: Row<Inbox>): void {
  if (status !== 'pending') throw new TelarError('conflict', say('oversight.alreadyDecided', { id, status }));
}
