import { sql } from 'kysely';
import { askToStop, liveLaunches, storedMessage } from '#core/hosts/launches/launches.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Autopilot } from '#shared/operations/hosts/autopilot.ts';
import { iso, minute } from '#shared/time.ts';
import type { AutopilotStatus } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';

export type AutopilotRow = Row<'autopilots'>;

export const autopilots = query.selectFrom('autopilots').selectAll();
export const liveAutopilots = autopilots.where('ended_at', 'is', null);

export function requireAutopilot(db: Reader, id: string): AutopilotRow {
  const run = db.get(autopilots.where('id', '=', id));
  if (run === undefined)
    throw new TelarError('not_found', say('kernel.notFound', { id }), 'telar autopilot list');
  return run;
}

/** Writes nothing if it stands so already. */
export function setStatus(call: Call, run: AutopilotRow, status: AutopilotStatus, reason?: Message): void {
  const reason_wording = reason ? JSON.stringify(reason.wording) : null;
  if (run.status === status && run.reason_wording === reason_wording) return;
  const ended_at = status === 'finished' || status === 'stopped' ? call.now : null;
  call.db.run(
    query.updateTable('autopilots').set({ status, reason_wording, ended_at }).where('id', '=', run.id),
  );
  call.changed(run.id, run.work);
}

export function halt(call: Call, run: AutopilotRow, reason: Message): void {
  for (const launch of call.db.all(liveLaunches.where('autopilot', '=', run.id)))
    askToStop(call, launch, reason);
  setStatus(call, run, 'stopped', reason);
}

interface Spent {
  tokens: number;
  usd: number;
  /** A model that has no price, if it has used one. */
  unpriced: string | null;
}

function spentBy(db: Reader, { id, started_at }: AutopilotRow): Spent {
  return db.one(
    query
      .selectFrom('model_replies')
      .select([
        sql<number>`total(input + cache_read + cache_write + output)`.as('tokens'),
        sql<number>`total(usd)`.as('usd'),
        sql<string | null>`max(case when usd is null then coalesce(model, '?') end)`.as('unpriced'),
      ])
      .where('session', 'in', query.selectFrom('launches').select('id').where('autopilot', '=', id))
      .where('at', '>=', started_at),
  );
}

/** Money that cannot be counted cannot be held to a limit, so that too stops it. */
export function limitMet({ db, now }: ReadCall, run: AutopilotRow): Message | undefined {
  const { usd, tokens, minutes } = run;
  if (minutes !== null && now - run.started_at >= minutes * minute)
    return say('autopilot.outOfTime', { minutes });
  const spent = spentBy(db, run);
  if (tokens !== null && spent.tokens >= tokens) return say('autopilot.outOfTokens', { tokens });
  if (usd !== null && spent.usd >= usd) return say('autopilot.outOfMoney', { usd });
  return usd !== null && spent.unpriced !== null
    ? say('autopilot.unpriced', { model: spent.unpriced })
    : undefined;
}

export function presentAutopilot(db: Reader, run: AutopilotRow): Autopilot {
  const { id, status, branch, work, host, parallel } = run;
  const [reason, spent] = [storedMessage(run.reason_wording), spentBy(db, run)];
  return {
    id,
    status,
    branch,
    reason: reason?.text,
    reasonWording: reason?.wording,
    under: work,
    host,
    model: run.model ?? undefined,
    parallel,
    usd: run.usd ?? undefined,
    tokens: run.tokens ?? undefined,
    minutes: run.minutes ?? undefined,
    secrets: JSON.parse(run.secrets) as string[],
    spent: { tokens: spent.tokens, usd: spent.unpriced === null && spent.tokens > 0 ? spent.usd : undefined },
    startedAt: iso(run.started_at),
    endedAt: iso(run.ended_at),
  };
}
