import { sql } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { shortened } from '#shared/shortened.ts';
import type { Message } from '#shared/wording.ts';
import type { Reach } from './reach.ts';

export interface ToolCall extends Pick<Row<'tool_calls'>, 'key' | 'session' | 'work' | 'started_at'> {
  reach: Reach;
}

export interface NewToolCall {
  work: string | undefined;
  callId: string | undefined;
  /** Absent for an edit. */
  command: string | undefined;
  reach: Reach;
  /** Why the trees could not be read before it. What changes after that could be anyone's, so it ends at once. */
  fault: Message | undefined;
}

const commandKept = 2000;

const open = query
  .selectFrom('tool_calls')
  .select(['key', 'session', 'work', 'started_at', 'reach'])
  .where(sql<boolean>`ended_at is null`);
const allOpen = prepared(() => open);
const openOfSession = prepared(({ session }: { session: string }) => open.where('session', '=', session));
const insert = prepared(
  ({
    session,
    work,
    call_id,
    command,
    reach,
    started_at,
    ended_at,
    fault_wording,
  }: Omit<Row<'tool_calls'>, 'key' | 'heard'>) =>
    query
      .insertInto('tool_calls')
      .values({ session, work, call_id, command, reach, started_at, ended_at, fault_wording }),
);
const end = prepared(({ key, now, fault }: { key: number; now: number; fault: string | null }) =>
  query.updateTable('tool_calls').set({ ended_at: now, fault_wording: fault }).where('key', '=', key),
);
const unheard = prepared(({ session, callId }: { session: string; callId: string }) =>
  query
    .selectFrom('tool_calls')
    .selectAll()
    .where('session', '=', session)
    .where('call_id', '=', callId)
    .where('heard', '=', sql.lit(0))
    .orderBy('key', 'desc'),
);

/** Those of a session, or everyone's. */
export function openCalls(db: Reader, session?: string): ToolCall[] {
  const rows = db.all(session === undefined ? allOpen() : openOfSession({ session }));
  return rows.map((row) => ({ ...row, reach: JSON.parse(row.reach) as Reach }));
}

export function beginCall(
  { db, now, actor }: Call,
  { work, callId, command, reach, fault }: NewToolCall,
): void {
  db.run(
    insert({
      session: actor.name,
      work: work ?? null,
      call_id: callId ?? null,
      command: command === undefined ? null : shortened(command, commandKept),
      reach: JSON.stringify(reach),
      started_at: now,
      ended_at: fault ? now : null,
      fault_wording: JSON.stringify(fault?.wording) ?? null,
    }),
  );
}

export function endCall({ db, now }: Call, key: number, fault: Message | undefined): void {
  db.run(end({ key, now, fault: JSON.stringify(fault?.wording) ?? null }));
}

/** The call that a host's event after a tool is about. With no id, it is the one that is open. */
export function callAnswered(
  db: Reader,
  session: string,
  callId: string | undefined,
): Row<'tool_calls'> | undefined {
  if (callId !== undefined) return db.get(unheard({ session, callId }));
  const last = openCalls(db, session).at(-1);
  return last && db.get(query.selectFrom('tool_calls').selectAll().where('key', '=', last.key));
}
