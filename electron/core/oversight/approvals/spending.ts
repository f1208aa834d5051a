import type { Keyring } from '#core/identity/owner/keyring.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import type { Binding } from './binding.ts';
import { grantsOn, isSigned } from './grants.ts';

/** One simple command that may not run unapproved. */
export interface Need {
  key: string;
  destination: string | undefined;
  /** It is destructive and not on production, so it has no destination of its own: any will do. */
  anywhere: boolean;
}

type Signed = Pick<Row<'actions'>, 'id' | 'command' | 'cwd' | 'binding'> &
  Pick<Row<'batches'>, 'work' | 'destination' | 'expires_at'>;
export type OpenAction = Signed & Pick<Row<'actions'>, 'batch' | 'signature'>;

export function statementOf({ id, work, destination, command, cwd, binding, expires_at }: Signed): string {
  return JSON.stringify(['action', id, work, destination, command, cwd, binding, expires_at]);
}

const keysIn = (binding: string): string[] => (JSON.parse(binding) as Binding).keys;
const fits = (need: Need, destination: string): boolean => need.anywhere || need.destination === destination;

const actionsWithBatch = query
  .selectFrom('batches')
  .innerJoin('actions', 'actions.batch', 'batches.id')
  .select([
    'actions.id',
    'batch',
    'command',
    'cwd',
    'binding',
    'signature',
    'work',
    'destination',
    'expires_at',
  ]);

/** Finds for each need a grant or an unused approval. The result maps the needs that are met, grants to nothing. */
export function findApprovals<Wanted extends Need>(
  call: ReadCall,
  keyring: Keyring,
  work: string,
  needs: Wanted[],
): Map<Wanted, OpenAction | undefined> {
  const met = new Map<Wanted, OpenAction | undefined>();
  if (needs.length === 0) return met;
  const unused = call.db
    .all(
      actionsWithBatch
        .where('work', '=', work)
        .where('expires_at', '>', call.now)
        .where('actions.status', '=', 'approved')
        .where('used_at', 'is', null)
        .orderBy('expires_at'),
    )
    .map((action) => ({ action, keys: keysIn(action.binding) }));
  for (const need of needs) {
    const granted = (need.destination === undefined ? [] : grantsOn(call, need.destination)).some(
      (grant) =>
        (grant.binding === null ? grant.work === work : keysIn(grant.binding).includes(need.key)) &&
        isSigned(keyring, grant),
    );
    const found = granted
      ? undefined
      : unused.find(
          ({ action, keys }) =>
            fits(need, action.destination) &&
            keys.includes(need.key) &&
            keyring.verifies(statementOf(action), action.signature ?? ''),
        );
    found?.keys.splice(found.keys.indexOf(need.key), 1);
    if (granted || found) met.set(need, found?.action);
  }
  return met;
}

/** The signature goes with the use, so no edit of the row can make it unused again. */
export function spend(call: Call, { id, batch }: OpenAction): void {
  call.db.run(query.updateTable('actions').set({ used_at: call.now, signature: null }).where('id', '=', id));
  call.changed(batch);
}

/** The batch in which the owner has already been asked for this. */
export function pendingBatchFor({ db }: ReadCall, work: string, need: Need): string | undefined {
  return db
    .all(actionsWithBatch.where('work', '=', work).where('batches.status', '=', 'pending'))
    .find(({ destination, binding }) => fits(need, destination) && keysIn(binding).includes(need.key))?.batch;
}
