import { capabilityOf } from '#core/identity/sessions/capability.ts';
import { findSession } from '#core/identity/sessions/sessions.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import type { Screen } from '#core/kernel/dispatch/dispatcher.ts';
import { noSuchNode } from '#core/loom/cards/rows.ts';
import { leaseOnWork } from '#core/queue/claims/leases.ts';
import { TelarError } from '#shared/errors.ts';
import { confidentialAmong, hasConfidentialNodes, idsIn, idsNamedBy, isId } from './confidential.ts';
import { scrub, withoutCause } from './scrub.ts';
import { sightOf, taint } from './sight.ts';

/** Every input, reply, error and event passes here, so that no operation has to remember who may see what. */
export const screen: Screen = {
  sightOf,

  input(call, input) {
    const { db, actor } = call;
    if (actor.sight === 'tainted') expectToHideNothingFromAHolder(call, input);
    if (actor.sight !== 'public') return;
    const [hidden] = confidentialAmong(db, idsNamedBy(input));
    if (hidden !== undefined) throw noSuchNode(hidden);
  },

  reply(call, reply) {
    const { sight } = call.actor;
    if (sight === undefined || sight === 'tainted') return reply;
    const confidential = confidentialAmong(call.db, idsIn(JSON.stringify(reply)));
    if (confidential.size === 0) return reply;
    if (sight === 'public') return scrub(reply, confidential) as object;
    taint(call);
    return reply;
  },

  failure(db, { sight }, failure) {
    if (sight !== 'public' || failure.code === 'not_found') return failure;
    return withoutCause(failure, confidentialAmong(db, idsIn(`${failure.message} ${failure.hint}`)));
  },

  event(db, event) {
    if (event.type === 'progress' || !hasConfidentialNodes(db)) return event;
    if (event.type === 'waiting')
      return confidentialAmong(db, idsIn(JSON.stringify(event))).size > 0 ? undefined : event;
    const hidden = confidentialAmong(db, event.ids);
    const ids = event.ids.filter((id) => !hidden.has(id));
    return ids.length === 0 ? undefined : { ...event, ids };
  },
};

/** A note would make the work confidential, and so take it from a holder that has no clearance. */
function expectToHideNothingFromAHolder(call: ReadCall, { id, text }: Record<string, unknown>): void {
  const lease = isId(id) && text !== undefined ? leaseOnWork(call.db, id) : undefined;
  const holder = lease && findSession(call.db, lease.session);
  if (holder === undefined || holder.tainted || capabilityOf(call, holder).cleared) return;
  throw new TelarError(
    'forbidden',
    `This session has read confidential nodes, and ${holder.name}, which holds ${lease?.work}, has no clearance for what it writes.`,
    'Put it in your own work, or ask the owner.',
  );
}
