import { hash, randomUUID } from 'node:crypto';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { chargeTime } from '#core/oversight/budgets/handlers.ts';
import { renewOrRegain } from '#core/queue/claims/expiry.ts';
import { leaseOfSession, type LeaseRow } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { shortened } from '#shared/shortened.ts';
import { second } from '#shared/time.ts';

export type RunRow = Row<'runs'>;

export const runs = query.selectFrom('runs').selectAll();

/** A running command is heard from at least this often. */
export const longestRenewal = 20 * second;

export function renewSecondsFor(lease: LeaseRow | undefined): number {
  return Math.min((lease?.ttl ?? Infinity) / 4, longestRenewal) / second;
}

export const digestOf = (command: string): string => hash('sha256', command);

export function insertRun(
  { db, now, actor }: Call,
  work: string,
  command: string,
  kept: { step?: string; job?: string },
): RunRow {
  return db.returning(
    query
      .insertInto('runs')
      .values({
        id: randomUUID(),
        work,
        session: actor.name,
        command: shortened(command, 2000),
        digest: digestOf(command),
        started_at: now,
        renewed_at: now,
        ...kept,
      })
      .returningAll(),
  );
}

export function requireRunning(db: Reader, id: string): RunRow {
  const run = db.get(runs.where('id', '=', id));
  if (run === undefined) throw new TelarError('not_found', say('runs.noSuchRun'));
  if (run.ended_at !== null) throw new TelarError('conflict', say('runs.alreadyEnded'));
  return run;
}

/** A command can outlast the hook's note of whose it is, so its row says which session its later calls speak for. */
export function asRunner(call: Call, run: RunRow): Call {
  return { ...call, actor: { ...call.actor, name: run.session } };
}

/** Returns the lease that it kept alive. */
export function renewRun(call: Call, run: RunRow): LeaseRow | undefined {
  const runner = asRunner(call, run);
  const stint = renewOrRegain(runner);
  if (stint !== undefined) chargeTime(runner, stint);
  call.db.run(query.updateTable('runs').set({ renewed_at: call.now }).where('key', '=', run.key));
  return leaseOfSession(call.db, run.session);
}

/** The end of what a command printed, for a line of the log. */
export function lastWords({ stdout, stderr }: Pick<RunRow, 'stdout' | 'stderr'>): string {
  const words = [stdout, stderr].flatMap((stream) => stream.trim().slice(-1000) || []).join('\n');
  return words && `\n\n${words.replaceAll(/^/gm, '    ')}`;
}
