import type { Call } from '#core/dispatch/call.ts';
import { appendLine, type NewLine } from '#core/nodes/log.ts';
import { updateNode } from '#core/nodes/rows.ts';
import { endLease } from './leases.ts';
import { settle } from './readiness.ts';

/** Puts open work back in the queue. */
export function releaseWork(call: Call, id: string, line: Omit<NewLine, 'kind'>): void {
  endLease(call, id);
  updateNode(call, id, { status: 'pending' });
  appendLine(call, id, { kind: 'released', ...line });
  settle(call, [id]);
}
