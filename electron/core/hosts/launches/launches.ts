import { sql, type Updateable } from 'kysely';
import { adapters } from '#core/hosts/adapters/index.ts';
import type { Launching } from '#core/hosts/adapters/launching.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import type { LaunchHost } from '#shared/hosts.ts';
import { inEnglish, say } from '#shared/messages/say.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import { iso } from '#shared/time.ts';
import type { Message, Wording } from '#shared/wording.ts';

export type LaunchRow = Row<'launches'>;

export const launches = query.selectFrom('launches').selectAll();
export const liveLaunches = launches.where(sql<boolean>`ended_at is null`);

const named = prepared(({ id }: { id: string }) => launches.where('id', '=', id));

export const launchOf = (db: Reader, id: string): LaunchRow | undefined => db.get(named({ id }));

export function liveLaunch(db: Reader, id: string): LaunchRow | undefined {
  const launch = launchOf(db, id);
  return launch?.ended_at === null ? launch : undefined;
}

export function requireLaunch(db: Reader, id: string): LaunchRow {
  const launch = launchOf(db, id);
  if (launch === undefined)
    throw new TelarError('not_found', say('kernel.notFound', { id }), 'telar launch list');
  return launch;
}

/** Newest first. */
export const launchesOn = (db: Reader, work: string): LaunchRow[] =>
  db.all(launches.where('work', '=', work).orderBy('key', 'desc'));

export const isLaunchedOn = (db: Reader, work: string): boolean =>
  db.get(liveLaunches.where('work', '=', work)) !== undefined;

export function updateLaunch(
  call: Call,
  { id, work }: LaunchRow,
  changes: Updateable<Tables['launches']>,
): void {
  call.db.run(query.updateTable('launches').set(changes).where('id', '=', id));
  call.changed(id, work);
}

/** Its processes are ended by the job that conducts it. */
export function askToStop(call: Call, launch: LaunchRow, why: Message): void {
  if (launch.ended_at === null && launch.stop_wording === null)
    updateLaunch(call, launch, { stop_wording: JSON.stringify(why.wording) });
}

export function storedMessage(stored: string | null): Message | undefined {
  const wording = stored === null ? undefined : (JSON.parse(stored) as Wording);
  return wording && { text: inEnglish(wording), wording };
}

export const launchingOf = (host: LaunchHost): Launching => adapters[host].launching as Launching;

export function presentLaunch(row: LaunchRow): Launch {
  const { id, work, status, folder, branch, host, role, conversation } = row;
  const reason = storedMessage(row.reason_wording);
  return {
    id,
    work,
    status,
    folder,
    branch,
    reason: reason?.text,
    reasonWording: reason?.wording,
    host,
    model: row.model ?? undefined,
    role,
    waitsFor: row.waits_for ?? undefined,
    wakesAt: iso(row.wakes_at),
    port: row.port ?? undefined,
    autopilot: row.autopilot ?? undefined,
    takeOver: conversation === null ? undefined : [host, ...launchingOf(host).takeOver(conversation)],
    startedAt: iso(row.started_at),
    endedAt: iso(row.ended_at),
  };
}
