import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { callWithoutSignIn } from '#renderer/transport/call.ts';
import { readFor } from '#renderer/transport/topics.ts';
import { isInBrowser } from '#renderer/transport/transport.ts';
import type { Reply } from '#shared/operations/index.ts';
import { second } from '#shared/time.ts';

export type Status = Pick<Reply<'core.status'>, 'owner' | 'waiting' | 'demoPin'> & { isDemo?: boolean };

/** Any user of the machine can open the page in a browser, so there it is told no name and no PIN. */
async function statusInBrowser(): Promise<Status> {
  const { hasOwner, isDemo } = await callWithoutSignIn('core.greeting', {});
  return { owner: hasOwner ? '' : undefined, waiting: 0, isDemo };
}

const lastOwnerKey = 'owner';

async function statusBeforeSignIn(): Promise<Status> {
  if (isInBrowser) return statusInBrowser();
  const status = await callWithoutSignIn('core.status', {});
  localStorage.setItem(lastOwnerKey, status.owner ?? '');
  return status;
}

/** With the owner of last time, the PIN can be typed while the core is still starting. */
function lastStatus(): Status | undefined {
  const owner = localStorage.getItem(lastOwnerKey);
  return owner ? { owner, waiting: 0 } : undefined;
}

export function useStatus(isSignedOut: boolean): UseQueryResult<Status> {
  return useQuery<Status>({
    queryKey: ['core.status', isSignedOut],
    queryFn: (query) => (isSignedOut ? statusBeforeSignIn() : readFor(query, 'core.status', {})),
    // No event reaches a browser before the PIN.
    refetchInterval: ({ state }) => isInBrowser && state.data?.owner === undefined && second,
    placeholderData: (previous) => previous ?? lastStatus(),
  });
}
