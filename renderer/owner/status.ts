import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { call, callWithoutSignIn } from '#renderer/transport/call.ts';
import { isInBrowser } from '#renderer/transport/transport.ts';
import type { Reply } from '#shared/operations/index.ts';

export type Status = Pick<Reply<'core.status'>, 'owner' | 'waiting' | 'demoPin'>;

/** Any user of the machine can open the page in a browser, so there it is told nothing before the PIN. */
const untold: Status = { owner: '', waiting: 0 };

function statusBeforeSignIn(): Status | Promise<Status> {
  return isInBrowser ? untold : callWithoutSignIn('core.status', {});
}

export function useStatus(isSignedOut: boolean): UseQueryResult<Status> {
  return useQuery({
    queryKey: ['core.status', isSignedOut],
    queryFn: () => (isSignedOut ? statusBeforeSignIn() : call('core.status', {})),
    placeholderData: keepPreviousData,
  });
}
