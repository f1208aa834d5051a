import { capabilityOf } from '#core/identity/sessions/capability.ts';
import { findSession } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { leaseOfSession, leaseOnWork } from './leases.ts';
import { releaseWork } from './release.ts';

/** Its holder could neither log nor close it, and each attempt would renew the claim. */
export function releaseIfHidden(call: Call): void {
  const work = leaseOfSession(call.db, call.actor.name)?.work;
  if (work === undefined || !requireNode(call.db, work).confidential) return;
  releaseWork(call, work, {
    text: say('log.becameConfidential'),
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
    say('queue.holderLacksClearance', { holder: holder.name, work }),
    'Put it in your own work, or ask the owner.',
  );
}
