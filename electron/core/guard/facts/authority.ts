import { dirname, join } from 'pathe';
import { capabilityOf } from '#core/identity/sessions/capability.ts';
import { ownDelegate } from '#core/identity/sessions/delegation.ts';
import type { SessionRow } from '#core/identity/sessions/sessions.ts';
import { findCheckout } from '#core/kernel/disk/checkout.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { covers } from '#core/queue/claims/globs.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import type { Target } from '#shared/commands/reading.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import { isDisposable } from './paths.ts';
import type { Survey } from './survey.ts';

/** What a question asks beyond the session's own authority, a sentence each. */
export function beyondAuthority(
  call: ReadCall,
  session: SessionRow,
  { writes, identity }: Survey,
): Message[] {
  if (writes.length + identity.length === 0) return [];
  const { paths } = capabilityOf(call, session);
  const impostures = identity.filter(
    ({ name, value }) =>
      name !== 'TELAR_TOKEN' || value === undefined || !ownDelegate(call.db, session, value),
  );
  return [
    ...impostures.map(({ name }) =>
      name === 'TELAR_TOKEN' ? say('guard.tokenNotOwn') : say('guard.identityVariable', { name }),
    ),
    ...writes.flatMap((target) => {
      const limit = paths.find((globs) => !isWithin(target, globs, call.place.tree));
      if (limit === undefined) return [];
      return say('guard.outsidePaths', {
        path: join(target.path, target.glob ?? ''),
        limit: limit.join(', ') || say('guard.nothing'),
      });
    }),
  ];
}

function isWithin(target: Target, globs: string[], tree: string | undefined): boolean {
  if (target.unknown === 'start') return false;
  const path = tree === undefined ? undefined : pathBelow(tree, target.path);
  if (path === undefined) return tree !== undefined && isScratch(target, tree);
  const written = join(path, target.glob ?? '');
  // Whatever may lie below a folder has to be covered, and no glob with an ending covers a name without one.
  return covers(globs, target.reach ? join(written, 'any') : written);
}

/** Temporary files are nobody's territory. A checkout that lies among them is, and so is what lies beside this one. */
function isScratch(target: Target, tree: string): boolean {
  const isBesideTree =
    isDisposable({ path: tree }, undefined) && pathBelow(dirname(tree), target.path) !== undefined;
  return isDisposable(target, tree) && !isBesideTree && findCheckout(target.path) === undefined;
}
