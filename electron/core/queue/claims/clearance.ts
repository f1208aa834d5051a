import { capabilityOf } from '#core/identity/sessions/capability.ts';
import { findSession } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { TelarError } from '#shared/errors.ts';
import { leaseOfSession, leaseOnWork } from './leases.ts';
import { releaseWork } from './release.ts';

/** Its holder could neither log nor close it, and each attempt would renew the claim. */
export function releaseIfHidden(call: Call): void {
  const work = leaseOfSession(call.db, call.actor.name)?.work;
  if (work === undefined || !requireNode(call.db, work).confidential) return;
  releaseWork(call, work, {
    text: 'It became confidential, and its holder has no clearance.',
    boilerplate: true,
  });
}

/** A note from a tainted session would make the work confidential, and so take it from a holder with no clearance. */
export function expectToHideNothingFromHolder(call: ReadCall, work: string): void {
  const lease = call.actor.sight === 'tainted' ? leaseOnWork(call.db, work) : undefined;
  const holder = lease && findSession(call.db, lease.session);
  if (holder === undefined || holder.tainted || capabilityOf(call, holder).cleared) return;
  throw new TelarError(
    'forbidden',
    `This session has read confidential cards, and ${holder.name}, which holds ${work}, has no clearance for what it writes.`,
    'Put it in your own work, or ask the owner.',
  );
}
