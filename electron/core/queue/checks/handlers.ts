import { noReach } from '#core/code/changes/reach.ts';
import { beginCall, noteEnding, presentMark } from '#core/code/changes/tool-calls.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { type Call, type Handlers, type ReadCall } from '#core/kernel/dispatch/call.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { passOnTaint } from '#core/loom/confidentiality/visibility.ts';
import { catchUpWithClaim } from '#core/queue/claims/claim-snapshots.ts';
import { expectHolder, leaseOfSession } from '#core/queue/claims/leases.ts';
import { workJudged } from '#core/queue/work/occasions.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { checkOperations } from '#shared/operations/queue/checks.ts';
import { checksOf } from './checks.ts';

const outputKept = 2000;

export function checkHandlers(workshop: Workshop, mask: Mask): Handlers<typeof checkOperations> {
  return {
    'check.list'(call, { id = heldWork(call) }) {
      return { work: id, folder: call.place.tree, checks: checksOf(call, requireNode(call.db, id, 'work')) };
    },

    'check.record': {
      async prepare(stage, { id, results }) {
        // What the checks themselves wrote must not make them stale.
        await catchUpWithClaim(workshop, stage, id);
        const masked = results.map((result) => ({ ...result, output: mask(result.output) }));
        return (call) => {
          const work = requireNode(call.db, id, 'work');
          expectHolder(call, work);
          record(call, id, masked);
          return { work: id, folder: call.place.tree, checks: checksOf(call, work) };
        };
      },
    },
  };
}

function record(call: Call, work: string, results: ValidInput<'check.record'>['results']): void {
  const { db, now } = call;
  passOnTaint(call, work);
  for (const { rule, command, exitCode, output } of results) {
    const result = { work, rule, command, exit_code: exitCode, at: now, mark: presentMark(db) };
    db.run(query.replaceInto('check_results').values({ ...result, output: output.slice(-outputKept) }));
    const key = beginCall(call, { work, command, reach: noReach, proof: 'check' });
    noteEnding(call, key, { outcome: exitCode === 0 ? 'passed' : 'failed', output });
    workJudged.raise(call, { work, kind: 'check', passed: exitCode === 0 });
  }
  const outcomes = results.map(({ rule, exitCode }) =>
    exitCode === 0 ? say('log.passed', { rule }) : say('log.failedWith', { rule, exitCode }),
  );
  if (results.length > 0)
    appendLine(call, work, { kind: 'action', text: say('log.checks', { outcomes }), boilerplate: true });
}

function heldWork({ db, actor }: ReadCall): string {
  const lease = actor.kind === 'agent' ? leaseOfSession(db, actor.name) : undefined;
  if (lease !== undefined) return lease.work;
  throw new TelarError('no_work', say('queue.noChecks'), 'telar work claim');
}
