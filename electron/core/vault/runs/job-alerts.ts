import { sql } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { createNode } from '#core/loom/cards/cards.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { leaseOnWork } from '#core/queue/claims/leases.ts';
import { releaseWork } from '#core/queue/claims/release.ts';
import { markCancelled } from '#core/queue/work/closing.ts';
import { putOnHold } from '#core/queue/work/holds.ts';
import { holdOn } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import { hour, iso, second } from '#shared/time.ts';
import { runs, type RunRow } from './runs.ts';

type JobRow = Row<'jobs'>;

export const jobs = query.selectFrom('jobs').selectAll();

/** Only the last run speaks for a job. */
export function setStatus(call: Call, { job, work }: RunRow, status: JobRow['status']): void {
  call.db.run(query.updateTable('jobs').set({ status }).where('id', '=', job).where('work', '=', work));
}

/** A job that fails every minute leaves one hold, and a note on it for each further failure. */
export function reportFailure(call: Call, run: RunRow, evidence: string): void {
  const { db } = call;
  const work = requireNode(db, run.work);
  setStatus(call, run, 'failed');
  if (work.status !== 'open' && work.status !== 'pending')
    return appendTelarLine(call, work.id, 'note', evidence);

  const alert = db.get(jobs.where('id', '=', run.job))?.alert;
  const isReported = alert && holdOn(db, alert) && db.get(runs.where('work', '=', alert));
  if (isReported) {
    appendTelarLine(call, alert, 'note', `It failed again, in ${work.id}. ${evidence}`);
    return markCancelled(call, work, `It failed again while ${alert} was on hold. ${evidence}`, telarAuthor);
  }
  if (work.status === 'open')
    releaseWork(call, work.id, { text: 'The job failed.', author: telarAuthor, boilerplate: true });
  putOnHold(call, work.id, {
    author: telarAuthor,
    evidence,
    needed: 'This job failed. Mend it, then close this.',
  });
  db.run(query.updateTable('jobs').set({ alert: work.id }).where('id', '=', run.job));
}

/** Returns the upkeep that notices jobs which died or never came. It looks twice a second at most. */
export function jobWatcher(): (call: Call) => void {
  let lookedAt = 0;
  return (call) => {
    if (Math.abs(call.now - lookedAt) < second / 2) return;
    lookedAt = call.now;
    reportDead(call);
    reportMissed(call);
  };
}

function reportDead(call: Call): void {
  const { db, now } = call;
  for (const run of db.all(runs.where(sql<boolean>`job is not null and ended_at is null`))) {
    if (leaseOnWork(db, run.work)?.session === run.session) continue;
    // Work that the owner took back may still have a live command, which will report its own end.
    if (now - run.renewed_at < 60 * second) continue;
    db.run(query.updateTable('runs').set({ ended_at: now }).where('key', '=', run.key));
    reportFailure(
      call,
      run,
      `It went silent after ${iso(run.renewed_at)} and never ended. Its outcome is unknown.`,
    );
  }
}

function reportMissed(call: Call): void {
  const { db, now } = call;
  // Schedules drift, and a day may have 25 hours: a tenth of the period is forgiven, up to two hours.
  const isOverdue = sql<boolean>`started_at + every + min(every / 10, ${2 * hour}) < ${now}`;
  for (const job of db.all(jobs.where('status', 'in', ['succeeded', 'failed']).where(isOverdue))) {
    const { title, project, confidential } = requireNode(db, job.work);
    const card = { title: `${title} did not run`, labels: ['job'] };
    const alert = createNode(call, {
      type: 'work',
      project,
      confidential: confidential === 1,
      author: telarAuthor,
      card,
    }).id;
    putOnHold(call, alert, {
      author: telarAuthor,
      evidence: `It last ran at ${iso(job.started_at)}, in ${job.work}, and was due by ${iso(job.started_at + (job.every ?? 0))}.`,
      needed: `A scheduled job never came. Check its schedule, or stop expecting it: telar job forget ${job.id} --owner`,
    });
    db.run(query.updateTable('jobs').set({ status: 'missed', alert }).where('key', '=', job.key));
    call.changed(job.id);
  }
}
