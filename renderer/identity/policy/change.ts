import { call } from '#renderer/transport/call.ts';
import type { Policy } from '#shared/operations/identity/policy.ts';

type Lists = Partial<Pick<Policy, 'packsOff' | 'private' | 'destructive'>>;

let last: Promise<unknown> = Promise.resolve();

/** A list is replaced whole, so each change waits for the one before and starts from what is stored, not what is shown. */
export function changePolicy(
  project: string | undefined,
  change: (policy: Policy) => Lists,
): Promise<unknown> {
  const apply = async (): Promise<unknown> =>
    call('policy.set', { project, ...change(await call('policy.get', { project })) });
  last = last.then(apply, apply);
  return last;
}
