import { capabilityOf, inheritanceOf } from '#core/identity/sessions/capability.ts';
import { profileAskedIn, sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Call, Sight } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import { confidentialAmong, hasConfidentialNodes, idsNamedBy } from './confidential.ts';
import { unclearedCalling } from './occasions.ts';

/** What an agent's call may see. While nothing is confidential the question does not arise, and costs nothing more. */
export function sightOf(call: Call, operation: string, input: Record<string, unknown>): Sight | undefined {
  if (!hasConfidentialNodes(call.db)) return undefined;
  const session = sessionOf(call);
  const asked = profileAskedIn(operation, input);
  const { cleared } = capabilityOf(call, { ...session, profile: session.profile ?? asked ?? null });
  // What it has read cannot be unread, so it keeps to confidential nodes even if it calls from another project.
  if (session.tainted) return 'tainted';
  if (!cleared) {
    unclearedCalling.raise(call);
    return 'public';
  }
  if (confidentialAmong(call.db, idsNamedBy(input)).size === 0) return 'cleared';
  // One call can both read and write, as a fork does.
  taint(call);
  return 'tainted';
}

/** A delegate reports to the sessions above it, so they have read it too. */
export function taint(call: Call): void {
  const session = sessionOf(call);
  const readers = [session.name, ...inheritanceOf(session).ancestors];
  call.db.run(query.updateTable('sessions').set({ tainted: 1 }).where('name', 'in', readers));
  call.changed(...readers);
}
