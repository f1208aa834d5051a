import type { Call } from '#core/kernel/dispatch/call.ts';
import { appendLine, type NewLine } from '#core/loom/cards/log.ts';
import { updateNode } from '#core/loom/cards/rows.ts';
import { settle } from '#core/queue/work/readiness.ts';
import { endLease } from './leases.ts';

/** Puts open work back in the queue. */
export function releaseWork(call: Call, id: string, line: Omit<NewLine, 'kind'>): void {
  endLease(call, id);
  updateNode(call, id, { status: 'pending' });
  appendLine(call, id, { kind: 'released', ...line });
  settle(call, [id]);
}
