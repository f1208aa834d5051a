import type { Call } from '#core/dispatch/call.ts';
import { requireOwner } from '#core/owner/owner.ts';
import { query } from '#db/query.ts';

/** The first use of a name starts its session. */
export function ensureSession({ db, now, actor }: Call): void {
  if (db.get(query.selectFrom('sessions').select('key').where('name', '=', actor.name))) return;
  db.run(
    query
      .insertInto('sessions')
      .values({ name: actor.name, person: requireOwner(db).person, started_at: now }),
  );
}
