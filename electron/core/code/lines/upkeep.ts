import { snapshotTaken } from '#core/code/snapshots/occasions.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import { enqueue, queuedJobs, type JobKind } from '#core/kernel/background/jobs.ts';
import type { Handler, Reaction } from '#core/kernel/dispatch/call.ts';
import { setting } from '#db/settings.ts';
import type { OperationName } from '#shared/operations/index.ts';
import { hour } from '#shared/time.ts';
import type { LineLedger } from './ledger.ts';
import { hasUntraced } from './tracing/steps.ts';

/** By project. */
const lastCounted = setting<Record<string, number>>('lines last counted');

/**
 * When a claim ends, its lines get their authors, which from then on are in every backup. Once an hour its project is
 * counted too, so that the trend has its days although nobody looked.
 */
export function lineUpkeep(ledger: LineLedger): { job: JobKind<string | null>; reaction: Reaction } {
  const run: JobKind<string | null>['run'] = (project) =>
    project === null ? ledger.trace() : ledger.count(project).ended;
  const job = { name: 'trace lines', atOnce: 1, run, recover: run };
  const reaction = snapshotTaken.on((call, { reason, project }) => {
    const { db, now } = call;
    if (project === null || (reason !== 'close' && reason !== 'release')) return;
    const counted = lastCounted.read(db);
    const last = counted?.[project];
    const isDue = last !== undefined && now >= last + hour;
    if (last === undefined || isDue) lastCounted.write(db, { ...counted, [project]: now });
    if (isDue) enqueue(call, job, project);
    else if (hasUntraced(db) && queuedJobs(db, job).length === 0) enqueue(call, job, null);
  });
  return { job, reaction };
}

/** Stands before an operation that copies the loom. A copy has no contents, from which authors could be worked out later. */
export function tracingFirst<Name extends OperationName>(
  ledger: LineLedger,
  handler: Handler<Name>,
): Handler<Name> {
  return {
    async prepare(stage, input) {
      // A copy matters most when something is broken.
      await ledger.trace().catch(faultIn);
      return typeof handler === 'function' ? (call) => handler(call, input) : handler.prepare(stage, input);
    },
  };
}
