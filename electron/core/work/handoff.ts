import type { Call } from '#core/dispatch/call.ts';
import { changeCard } from '#core/nodes/cards.ts';
import { appendLine } from '#core/nodes/log.ts';
import { updateNode, type NodeRow } from '#core/nodes/rows.ts';
import { expectKnownProfile } from '#core/organisation/in-force.ts';
import { expectUnclosed } from './closing.ts';
import { endLease } from './leases.ts';
import { settle } from './readiness.ts';

export interface Handoff {
  to: string;
  impact: string;
  condition: string;
}

export function handOff(call: Call, work: NodeRow, { to, impact, condition }: Handoff): void {
  expectUnclosed(work);
  const lease = endLease(call, work.id);
  expectKnownProfile(call.db, work.project ?? lease?.project, to);
  changeCard(call, work, { profile: to });
  const text = `${lease?.profile ? `From ${lease.profile} to` : 'To'} ${to}.\n\nImpact: ${impact}\n\nTo go on: ${condition}`;
  appendLine(call, work.id, { kind: 'handoff', text });
  if (work.status === 'open') updateNode(call, work.id, { status: 'pending' });
  settle(call, [work.id]);
}
