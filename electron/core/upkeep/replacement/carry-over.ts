import { sql } from 'kysely';
import { allPaused, defaultLevel } from '#core/oversight/agents/autonomy.ts';
import { jobsGoOn } from '#core/oversight/agents/jobs-in-pause.ts';
import { raw } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Tables } from '#db/tables.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';

// What neither a restore nor an import takes back. `db` is the draft, with the loom in use attached as `present`.

export function run(db: Writer, statement: string): void {
  db.run(raw(sql.raw(statement)));
}

/** All but a key that SQLite gives out, which means nothing in another database. */
export function columnsOf(db: Reader, table: keyof Tables): string[] {
  const columns = db.all(
    raw(sql<{ name: string; type: string; pk: number }>`select * from pragma_table_info(${table}, 'main')`),
  );
  const [key, ...otherKeys] = columns.filter(({ pk }) => pk > 0);
  const isGiven = key?.type === 'INTEGER' && otherKeys.length === 0 && ['key', 'id'].includes(key.name);
  return columns.filter((column) => !isGiven || column !== key).map(({ name }) => `"${name}"`);
}

export function takeWhole(db: Writer, table: keyof Tables): void {
  run(db, `delete from main.${table}`);
  run(db, `insert into main.${table} select * from present.${table}`);
}

function keepHighest(db: Writer, table: keyof Tables, amounts: string[]): void {
  const highest = amounts.map((amount) => `${amount} = max(${amount}, excluded.${amount})`);
  run(
    db,
    `insert into main.${table} select * from present.${table} where true on conflict do update set ${highest.join()}`,
  );
}

function keepIdsUsed(db: Writer): void {
  keepHighest(db, 'counters', ['last']);
}

function keepPauses(db: Writer): void {
  const isPaused = `exists (select 1 from present.settings where name = '${allPaused.name}' and value = 'true')`;
  // Whether jobs go on is part of the pause that is kept, not of one that the backup remembers.
  const ofThePause = `name in ('${allPaused.name}', '${jobsGoOn.name}') and ${isPaused}`;
  run(db, `delete from main.settings where ${ofThePause}`);
  run(db, `insert into main.settings select * from present.settings where ${ofThePause}`);
  run(
    db,
    `insert into main.agents (id, level, paused) select id, ${defaultLevel}, 1 from present.agents where paused
      on conflict do update set paused = 1`,
  );
}

function keepSpending(db: Writer): void {
  keepHighest(db, 'spending', ['actions', 'minutes', 'tokens', 'usd']);
  keepHighest(db, 'usage_sources', ['tokens', 'usd']);
}

function keepConfidentiality(db: Writer): void {
  run(
    db,
    `update main.nodes set confidential = 1
      where (id, created_at) in (select id, created_at from present.nodes where confidential = 1)`,
  );
}

/** Agents go on working meanwhile. None gets out of its profile or its budget, and no ended delegate comes back. */
function keepSessions(db: Writer): void {
  const columns = columnsOf(db, 'sessions');
  const inDraft: Record<string, string> = {
    '"parent"': 'null',
    '"project"': '(select id from main.projects where id = theirs.project)',
    '"person"':
      'coalesce((select id from main.nodes where id = theirs.person), (select person from main.owner))',
  };
  const updates = columns.map((column) =>
    column === '"tainted"' ? 'tainted = max(tainted, excluded.tainted)' : `${column} = excluded.${column}`,
  );
  run(
    db,
    `insert into main.sessions (${columns.join()})
      select ${columns.map((column) => inDraft[column] ?? column).join()} from present.sessions as theirs
      where true order by key on conflict (name) do update set ${updates.join()} on conflict do nothing`,
  );
  run(
    db,
    `update main.sessions as ours set parent = (select key from main.sessions where name = above.name)
      from present.sessions as child join present.sessions as above on above.key = child.parent
      where child.name = ours.name`,
  );
  run(db, `replace into main.budgets select * from present.budgets where scope like 'session %'`);
}

function keepMachineState(db: Writer): void {
  takeWhole(db, 'pin_failures');
  takeWhole(db, 'background_jobs');
}

/** Each by itself, so that what a damaged loom still gives is kept. The names go on from "It could not keep". */
export const carriedOver: [Message, (db: Writer) => void][] = [
  [say('backups.usedIds'), keepIdsUsed],
  [say('backups.pauses'), keepPauses],
  [say('backups.spending'), keepSpending],
  [say('backups.confidentiality'), keepConfidentiality],
  [say('backups.sessions'), keepSessions],
  [say('backups.pinsAndNotifications'), keepMachineState],
];
