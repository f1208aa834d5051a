import { sql } from 'kysely';
import { stripVTControlCharacters } from 'node:util';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { shortened } from '#shared/shortened.ts';
import { minute } from '#shared/time.ts';
import type { CommandOutcome, ProofKind } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';
import type { Reach } from './reach.ts';

export interface ToolCall extends Pick<Row<'tool_calls'>, 'key' | 'session' | 'work' | 'started_at'> {
  reach: Reach;
}

/** What the words of a command say of its worth as evidence. */
export interface Traits {
  proof?: ProofKind;
  hidesOutcome?: boolean;
  editsLast?: boolean;
}

export interface NewToolCall extends Traits {
  work: string | undefined;
  callId?: string;
  /** Absent for an edit. */
  command: string | undefined;
  reach: Reach;
  /** Why the trees could not be read before it. What changes after that could be anyone's, so it ends at once. */
  fault?: Message;
}

/** What a caller says of a call that has ended. */
export interface Ending {
  outcome?: CommandOutcome;
  output?: string;
}

const commandKept = 2000;
/** What a command printed that only read, and succeeded, proves little. */
const outputKept = { usually: 2000, ofReading: 300 };

/** Hosts give up on a tool by then. */
const longestCall = 10 * minute;
/** So many later calls are looked through, since no index finds one by its time. */
const mostOvertaking = 1000;

const calls = query.selectFrom('tool_calls').select(['key', 'session', 'work', 'started_at', 'reach']);
const open = calls.where(sql<boolean>`ended_at is null`);
const overtaken = prepared(({ since }: { since: number }) =>
  calls
    .where(sql<boolean>`key > (select max(key) from tool_calls) - ${sql.lit(mostOvertaking)}`)
    .where(sql<boolean>`ended_at is not null and heard = 0`)
    .where(sql<boolean>`(+work is null or +work in (select work from leases where state = 'live'))`)
    .where('started_at', '>', since),
);
const allOpen = prepared(() => open);
// Without the plus, SQLite would go through every call that the session ever made.
const openOfSession = prepared(({ session }: { session: string }) => open.where(sql`+session`, '=', session));
const lastChange = query.selectFrom('changes').select(sql<number>`coalesce(max(key), 0)`.as('key'));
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
    proof,
    hides_outcome,
    edits_last,
  }: Omit<Row<'tool_calls'>, 'key' | 'heard' | 'mark' | keyof Ending>) =>
    query
      .insertInto('tool_calls')
      .values({
        session,
        work,
        call_id,
        command,
        reach,
        started_at,
        ended_at,
        fault_wording,
        proof,
        hides_outcome,
        edits_last,
        mark: lastChange,
      })
      .returning('key'),
);
const hear = prepared(({ key, outcome, output }: Pick<Row<'tool_calls'>, 'key' | keyof Ending>) =>
  query.updateTable('tool_calls').set({ heard: 1, outcome, output }).where('key', '=', key),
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

/** Calls that a host runs side by side are few. */
const recentOf = prepared(({ session }: { session: string }) =>
  query
    .selectFrom('tool_calls')
    .selectAll()
    .where('session', '=', session)
    .orderBy('key', 'desc')
    .limit(sql.lit(20)),
);

const withReach = (row: Omit<ToolCall, 'reach'> & { reach: string }): ToolCall => ({
  ...row,
  reach: JSON.parse(row.reach) as Reach,
});

/** Those of a session, or everyone's. */
export function openCalls(db: Reader, session?: string): ToolCall[] {
  return db.all(session === undefined ? allOpen() : openOfSession({ session })).map(withReach);
}

/** Those that only their session's next call has ended. Subagents share a session, so these may be running still. */
export function overtakenCalls(db: Reader, now: number): ToolCall[] {
  return db.all(overtaken({ since: now - longestCall })).map(withReach);
}

/** Changes are numbered, so this tells later which came after a moment. */
export const presentMark = (db: Reader): number => db.one(lastChange).key;

/** Returns its key. One that reaches no tree has nothing to wait for, and ends at once. */
export function beginCall({ db, now, actor }: Call, begun: NewToolCall): number {
  const { work, callId, command, reach, fault } = begun;
  return db.returning(
    insert({
      session: actor.name,
      work: work ?? null,
      call_id: callId ?? null,
      command: command === undefined ? null : shortened(command, commandKept),
      reach: JSON.stringify(reach),
      started_at: now,
      ended_at: fault || reach.trees.length === 0 ? now : null,
      fault_wording: JSON.stringify(fault?.wording) ?? null,
      proof: begun.proof ?? null,
      hides_outcome: begun.hidesOutcome ? 1 : 0,
      edits_last: begun.editsLast ? 1 : 0,
    }),
  ).key;
}

/** The output must be masked already: cut first, it might keep the end of a secret. */
export function noteEnding({ db }: Call, key: number, { outcome, output }: Ending, onlyRead = false): void {
  const kept = onlyRead && outcome !== 'failed' ? outputKept.ofReading : outputKept.usually;
  const tail = output && stripVTControlCharacters(output).trimEnd().slice(-kept).toWellFormed();
  db.run(hear({ key, outcome: outcome ?? null, output: tail || null }));
}

export function endCall({ db, now }: Call, key: number, fault: Message | undefined): void {
  db.run(end({ key, now, fault: JSON.stringify(fault?.wording) ?? null }));
}

/** The key of the call that a session has begun in this very transaction. */
export function callJustBegun({ db, now, actor }: Call): number | undefined {
  const [last] = db.all(recentOf({ session: actor.name }));
  return last?.started_at === now ? last.key : undefined;
}

/** Says which call an event after a tool is about. */
export interface CallSign {
  callId?: string;
  command?: string;
}

/** With no id, it is the last of that command, or else the one that is open, or else the last of all. */
export function callAnswered(
  db: Reader,
  session: string,
  { callId, command }: CallSign,
): Row<'tool_calls'> | undefined {
  if (callId !== undefined) return db.get(unheard({ session, callId }));
  const recent = db.all(recentOf({ session }));
  if (command === undefined)
    return recent.find((call, position) => call.ended_at === null || (position === 0 && !call.heard));
  const kept = shortened(command, commandKept);
  return recent.find((call) => call.outcome === null && call.command === kept);
}
