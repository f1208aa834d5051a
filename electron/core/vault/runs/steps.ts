import { hint } from '#core/guard/hints.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { shortened } from '#shared/shortened.ts';
import { iso } from '#shared/time.ts';
import { digestOf, lastWords, longestRenewal, runs, type RunRow } from './runs.ts';

type Replay = Output<'command.begin'>['replay'];

/** The outcome of a step that has ended. One that began and did not end is never run again under its key. */
export function replayOf({ db, actor }: ReadCall, step: string, command: string): Replay {
  const work = leaseOfSession(db, actor.name)?.work;
  if (work === undefined)
    throw new TelarError('no_work', say('runs.stepNeedsWork'), hint('work.start', shortened(step, 60)));
  const run = db.get(runs.where('work', '=', work).where('step', '=', step));
  if (run === undefined) return undefined;
  if (run.ended_at === null || run.exit_code === null) {
    throw new TelarError(
      'conflict',
      say('runs.stepUnknown', {
        step,
        session: run.session,
        startedAt: iso(run.started_at),
        renewedAt: iso(run.renewed_at),
      }),
      'It may still be running. Check what it did, and if it must run again, give it a new key.',
    );
  }
  if (run.digest !== digestOf(command)) {
    const message = say('runs.stepWasOther', { step, work, command: shortened(run.command) });
    throw new TelarError('conflict', message, 'Give this one a key of its own.');
  }
  const { exit_code: exitCode, stdout, stderr, session } = run;
  return { exitCode, stdout, stderr, session, endedAt: iso(run.ended_at) };
}

export function logStepBegun(call: Call, { work, step, command }: RunRow): void {
  appendLine(call, work, {
    kind: 'action',
    text: say('runs.stepBegan', { step: step ?? '', command: shortened(command) }),
    boilerplate: true,
  });
}

export function logStepEnded(call: Call, run: RunRow): void {
  const ending =
    run.exit_code === null ? say('runs.couldNotStart') : say('runs.endedWith', { exitCode: run.exit_code });
  appendLine(call, run.work, {
    kind: 'action',
    text: say('runs.stepEnded', { step: run.step ?? '', ending, output: lastWords(run) }),
    boilerplate: true,
  });
}

export function listSteps(
  { db, now }: ReadCall,
  { id, limit, cursor }: ValidInput<'step.list'>,
): Output<'step.list'> {
  requireNode(db, id, 'work');
  const steps = runs
    .where('work', '=', id)
    .where('step', 'is not', null)
    .where('key', '>', cursor === undefined ? 0 : readCursor(cursor, 1)[0])
    .orderBy('key')
    .limit(limit + 1);
  const statusOf = (run: RunRow): Output<'step.list'>['items'][number]['status'] => {
    if (run.exit_code !== null) return run.exit_code === 0 ? 'succeeded' : 'failed';
    const isHeld = leaseOfSession(db, run.session)?.work === id;
    return isHeld && now - run.renewed_at < 2 * longestRenewal ? 'running' : 'unknown';
  };
  return toPage(
    db.all(steps),
    limit,
    ({ key }) => [key],
    (run) => ({
      step: run.step ?? '',
      command: run.command,
      status: statusOf(run),
      exitCode: run.exit_code ?? undefined,
      session: run.session,
      startedAt: iso(run.started_at),
    }),
  );
}
