import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';

/** Written by an import, which puts another loom's journal before this one's. */
export const keptLoomId = setting<string>('loom id');

/** What tells this loom's backups from another's in the same folder: the first entry that it journalled. */
export function loomIdOf(db: Reader): string | undefined {
  return (
    keptLoomId.read(db) ?? db.get(query.selectFrom('journal').select('hash').orderBy('seq').limit(1))?.hash
  );
}
