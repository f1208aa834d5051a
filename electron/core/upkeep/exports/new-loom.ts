import { sql } from 'kysely';
import { requireOwner } from '#core/identity/owner/owner.ts';
import { chainStart, hashOf } from '#core/kernel/journal/chain.ts';
import { columnsOf, run, takeWhole } from '#core/upkeep/replacement/carry-over.ts';
import { keptLoomId, loomIdOf } from '#core/upkeep/replacement/loom-id.ts';
import { query, raw } from '#db/query.ts';
import type { Reader, Store, Writer } from '#db/store.ts';
import type { Tables } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { tablesThatAre } from './tables.ts';

// The loom that an import replaces has given out no id, but agents may be calling it and its vault may be in use.

/** It holds no more than the card that setting it up wrote. */
export function isNew(db: Reader): boolean {
  const given = db.all(query.selectFrom('counters').selectAll());
  return given.every(({ name, last }) => name === 'person' && last === 1) && hasUntouchedOwner(db);
}

export function hasUntouchedOwner(db: Reader): boolean {
  const revisions = query
    .selectFrom('revisions')
    .select('version')
    .where('node', '=', requireOwner(db).person);
  return db.get(revisions.where('author_kind', '!=', 'telar')) === undefined;
}

/** Refuses every id and revision meanwhile, whichever operation wants one. The triggers end with the connection. */
export async function keepingNew<Result>({ connection }: Store, act: () => Promise<Result>): Promise<Result> {
  let isImporting = true;
  connection.function('refuse_during_import', () => {
    if (!isImporting) return null;
    throw new TelarError('conflict', say('exports.importing'), 'Try again in a minute.');
  });
  try {
    for (const table of ['counters', 'revisions'])
      connection.exec(`create temp trigger if not exists keep_${table} before insert on main.${table}
        begin select refuse_during_import(); end`);
    return await act();
  } finally {
    isImporting = false;
  }
}

/** Every replacement merges these in a way of its own. */
const mergedElsewhere: (keyof Tables)[] = [
  'counters',
  'sessions',
  'spending',
  'usage_sources',
  'journal',
  'refusals',
];
/** Where both have a say, what the owner has chosen here stands. */
const chosenHere: (keyof Tables)[] = ['settings', 'budgets', 'agents'];

/** Takes all that the new loom holds into the draft, to which it is attached as `present`. */
export function keepAllOf(present: Reader, db: Writer): void {
  for (const table of tablesThatAre('private')) takeWhole(db, table);
  for (const table of [...tablesThatAre('row'), 'reports' as const]) {
    if (mergedElsewhere.includes(table)) continue;
    const columns = columnsOf(db, table).join();
    const onConflict = chosenHere.includes(table) ? 'replace' : 'ignore';
    run(
      db,
      `insert or ${onConflict} into main.${table} (${columns}) select ${columns} from present.${table}`,
    );
  }
  continueJournal(present, db);
  const id = loomIdOf(present);
  if (id !== undefined) keptLoomId.write(db, id);
}

/** Its entries follow those of the export, in one chain. */
function continueJournal(present: Reader, db: Writer): void {
  const entries = query.selectFrom('journal').selectAll();
  let previous =
    db.get(query.selectFrom('journal').select(['seq', 'hash']).orderBy('seq', 'desc').limit(1)) ?? chainStart;
  const offset = previous.seq;
  for (const entry of present.all(entries.orderBy('seq'))) {
    const moved = { ...entry, seq: entry.seq + offset };
    previous = { seq: moved.seq, hash: hashOf(previous, moved) };
    db.run(query.insertInto('journal').values({ ...moved, ...previous }));
  }
  db.run(raw(sql`insert into main.refusals select seq + ${offset}, command, reasons from present.refusals`));
}
