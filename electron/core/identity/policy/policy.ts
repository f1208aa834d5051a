import { organisationOf } from '#core/identity/organisation/in-force.ts';
import { lineageOf } from '#core/identity/projects/nesting.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { setting, type Setting } from '#db/settings.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { GuardMode, Policy } from '#shared/operations/identity/policy.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { iso, minute } from '#shared/time.ts';

/** What the owner has chosen. A mode with an end lies over the lasting one, which returns after it. */
type Choices = Partial<Omit<Policy, 'project' | 'until'>> & { timed?: { guard: GuardMode; until: number } };

const choicesFor = (project: string | undefined): Setting<Choices> =>
  setting(`policy of ${project ?? 'all'}`);

export const defaultPolicy: Policy = {
  guard: 'enforce',
  requireIndependentAcceptance: false,
  packsOff: [],
  private: [],
  destructive: [],
};

export function policyOf({ db, now }: ReadCall, project: string | undefined): Policy {
  const layers = [undefined, ...lineageOf(db, project).toReversed()].map((scope) => {
    const { timed, ...lasting } = choicesFor(scope).read(db) ?? {};
    if (timed && timed.until > now) return { ...lasting, guard: timed.guard, until: iso(timed.until) };
    return lasting.guard ? { ...lasting, until: undefined } : lasting;
  });
  return layers.reduce<Policy>((policy, layer) => ({ ...policy, ...layer }), {
    project,
    ...defaultPolicy,
    ...organisationOf(db, project).policy,
  });
}

export function setPolicy(call: Call, { project, guard, minutes, ...lists }: ValidInput<'policy.set'>): void {
  if (guard === 'observe' && minutes === undefined) {
    throw new TelarError('invalid', say('identity.observingNeedsMinutes'), 'Add --minutes 60.');
  }
  if (guard === undefined && minutes !== undefined) {
    throw new TelarError('invalid', say('identity.minutesNeedMode'), 'Add --guard observe.');
  }
  const stored = choicesFor(project);
  const mode =
    guard &&
    (minutes === undefined
      ? { guard, timed: undefined }
      : { timed: { guard, until: call.now + minutes * minute } });
  stored.write(call.db, { ...stored.read(call.db), ...lists, ...mode });
  call.changed(project ?? 'policy');
}
