import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { addNode } from '#core/loom/cards/editing.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { expectNotPaused } from '#core/oversight/agents/autonomy.ts';
import { claim, expectNoOtherLease } from '#core/queue/claims/claim.ts';
import { addMachineLinks } from '#core/queue/claims/default-links.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { closeWork } from '#core/queue/work/closing.ts';
import { resourcesBySecret } from '#core/vault/secrets/listing.ts';
import { nextId } from '#db/ids.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import type { Relation } from '#shared/relations.ts';
import { shortened } from '#shared/shortened.ts';
import { iso, second } from '#shared/time.ts';
import { jobs, reportFailure, setStatus } from './job-alerts.ts';
import { digestOf, insertRun, lastWords, runs, type RunRow } from './runs.ts';

export interface JobRequest {
  title: string;
  command: string;
  secrets: string[];
  everySeconds?: number;
}

/** Short, so that a job that was killed is soon noticed. */
const leaseSeconds = 120;

/** Creates and claims the work of one run. A refusal is returned when it has left a trace that must be committed. */
export function startJob(call: Call, request: JobRequest): RunRow | TelarError {
  const held = leaseOfSession(call.db, call.actor.name)?.work;
  const overlaps =
    held !== undefined && call.db.get(runs.where('work', '=', held).where('job', 'is not', null));
  if (!overlaps) expectNoOtherLease(call);
  expectNotPaused(call);
  const run = addRun(call, request);
  if (!overlaps) {
    claim(call, requireNode(call.db, run.work), { ttlSeconds: leaseSeconds });
    return run;
  }
  const message = `The session ${run.session} was running another job, ${held}, and holds one claim at a time.`;
  const hint = 'Give each job a TELAR_SESSION of its own, or none.';
  call.db.run(query.updateTable('runs').set({ ended_at: call.now }).where('key', '=', run.key));
  finishJob(call, { ...run, stderr: `${message}\n${hint}` });
  return new TelarError('conflict', message, hint);
}

function addRun(call: Call, { title, command, secrets, everySeconds }: JobRequest): RunRow {
  const { db, now, place } = call;
  const digest = digestOf(JSON.stringify([place.project, title]));
  const known = db.get(jobs.where('digest', '=', digest));
  const body = `A run of a scheduled job:\n\n${shortened(command, 2000).replaceAll(/^/gm, '    ')}`;
  const work = addNode(call, 'work', { title, body, labels: ['job'], links: linksFor(call, known, secrets) });
  if (place.project === undefined) addMachineLinks(call, work);

  const id = known?.id ?? nextId(db, 'job');
  // A run by hand, without --every, leaves the schedule as it was.
  const every = everySeconds === undefined ? known?.every : everySeconds * second;
  const latest = { work: work.id, status: 'running' as const, started_at: now, every };
  db.run(
    query
      .insertInto('jobs')
      .values({ id, digest, ...latest })
      .onConflict((conflict) => conflict.doUpdateSet(latest)),
  );
  call.changed(id);
  return insertRun(call, work.id, command, { job: id });
}

/** Nobody is there to link it, so a run takes the links of the last run and of its hold, and its secrets' resources. */
function linksFor(
  { db, place }: ReadCall,
  known: Row<'jobs'> | undefined,
  secrets: string[],
): { relation: Relation; to: string }[] {
  const earlier = [known?.work, known?.alert].flatMap((id) => id ?? []);
  const inherited = (relation: Relation): string[] =>
    earlier
      .flatMap((id) => db.all(targetsOf(id, relation).where('nodes.status', '=', 'active')))
      .map(({ id }) => id);
  const listing = secrets.length === 0 ? undefined : resourcesBySecret(db);
  const holders = secrets.flatMap(
    (name) =>
      listing?.get(name)?.find(({ project }) => project === null || project === place.project)?.id ?? [],
  );
  return [
    ...[...new Set([...inherited('uses'), ...holders])].map((to) => ({ relation: 'uses' as const, to })),
    ...[...new Set(inherited('follows'))].map((to) => ({ relation: 'follows' as const, to })),
  ];
}

export function finishJob(call: Call, run: RunRow): void {
  const ending = run.exit_code === null ? 'It was not run.' : `It ended with exit code ${run.exit_code}.`;
  const text = `${ending}${lastWords(run)}`;
  if (run.exit_code !== 0) return reportFailure(call, run, text);
  appendLine(call, run.work, { kind: 'action', text, boilerplate: true });
  setStatus(call, run, 'succeeded');
  if (leaseOfSession(call.db, run.session)?.work !== run.work) return;
  closeWork(call, requireNode(call.db, run.work), {
    result: ending,
    verification: 'Its output is in the log.',
  });
}

export function listJobs({ db }: ReadCall, { limit, cursor }: ValidInput<'job.list'>): Output<'job.list'> {
  const page = jobs
    .where('key', '>', cursor === undefined ? 0 : readCursor(cursor, 1)[0])
    .orderBy('key')
    .limit(limit + 1);
  return toPage(
    db.all(page),
    limit,
    ({ key }) => [key],
    ({ id, work, alert, status, started_at, every }) => ({
      id,
      title: requireNode(db, work).title,
      status,
      work: status === 'failed' || status === 'missed' ? (alert ?? work) : work,
      startedAt: iso(started_at),
      dueAt: every === null ? undefined : iso(started_at + every),
    }),
  );
}
