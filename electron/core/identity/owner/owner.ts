import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

export function findOwner(db: Reader): Row<'owner'> | undefined {
  return db.get(query.selectFrom('owner').selectAll());
}

export function requireOwner(db: Reader): Row<'owner'> {
  const owner = findOwner(db);
  if (owner !== undefined) return owner;
  throw new TelarError(
    'conflict',
    say('identity.noOwner'),
    'Its owner sets it up in the window, or with: telar init --owner NAME',
  );
}
