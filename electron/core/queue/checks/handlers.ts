import type { Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { passOnTaint } from '#core/loom/confidentiality/visibility.ts';
import { expectHolder, leaseOfSession } from '#core/queue/claims/leases.ts';
import { workJudged } from '#core/queue/work/occasions.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { checkOperations } from '#shared/operations/queue/checks.ts';
import { checksOf } from './checks.ts';

const outputKept = 2000;

export const checkHandlers: Handlers<typeof checkOperations> = {
  'check.list'(call, { id = heldWork(call) }) {
    return { work: id, folder: call.place.tree, checks: checksOf(call, requireNode(call.db, id, 'work')) };
  },

  'check.record'(call, { id, results }) {
    const { db, now } = call;
    const work = requireNode(db, id, 'work');
    expectHolder(call, work);
    passOnTaint(call, id);
    for (const { rule, command, exitCode, output } of results) {
      const result = {
        work: id,
        rule,
        command,
        exit_code: exitCode,
        output: output.slice(-outputKept),
        at: now,
      };
      db.run(query.replaceInto('check_results').values(result));
      workJudged.raise(call, { work: id, kind: 'check', passed: exitCode === 0 });
    }
    const outcomes = results.map(({ rule, exitCode }) =>
      exitCode === 0 ? say('log.passed', { rule }) : say('log.failedWith', { rule, exitCode }),
    );
    if (results.length > 0)
      appendLine(call, id, { kind: 'action', text: say('log.checks', { outcomes }), boilerplate: true });
    return { work: id, folder: call.place.tree, checks: checksOf(call, work) };
  },
};

function heldWork({ db, actor }: ReadCall): string {
  const lease = actor.kind === 'agent' ? leaseOfSession(db, actor.name) : undefined;
  if (lease !== undefined) return lease.work;
  throw new TelarError('no_work', say('queue.noChecks'), 'telar work claim');
}
