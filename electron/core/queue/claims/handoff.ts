import { expectKnownProfile } from '#core/identity/organisation/in-force.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { changeCard } from '#core/loom/cards/cards.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { expectUnclosed } from '#core/queue/work/closing.ts';
import { settle } from '#core/queue/work/readiness.ts';
import { say } from '#shared/messages/say.ts';
import { endLease } from './leases.ts';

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
  const text = say('log.handoff', {
    from: lease?.profile ? say('log.fromProfile', { profile: lease.profile }) : say('log.toProfile'),
    to,
    impact,
    condition,
  });
  appendLine(call, work.id, { kind: 'handoff', text });
  if (work.status === 'open') updateNode(call, work.id, { status: 'pending' });
  settle(call, [work.id]);
}
