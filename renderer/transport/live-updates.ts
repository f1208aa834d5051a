import { QueryClient } from '@tanstack/react-query';
import type { CoreState } from '#shared/bridge.ts';
import { coalesce } from '#shared/coalesce.ts';
import { createObservable } from './observable.ts';
import { transport } from './transport.ts';

const refreshPauseMs = 40;

export const queryClient = new QueryClient({
  defaultOptions: {
    // The core is on this machine and announces every change, so neither the network nor age matters.
    queries: { networkMode: 'always', staleTime: Infinity, retry: false },
    mutations: { networkMode: 'always' },
  },
});

export const coreState = createObservable<CoreState>({ phase: 'starting' });

/** One write can change any list or count, and only what is on screen is read again. */
const refresh = coalesce(refreshPauseMs, () => queryClient.invalidateQueries());

export function followCore(): void {
  transport.listen((announcement) => {
    // Showing a briefing is itself a `context.get`: to refresh on it would never end.
    if (announcement.type === 'change' && announcement.operation !== 'context.get') refresh();
    if (announcement.type !== 'core') return;
    coreState.set(announcement.state);
    if (announcement.state.phase === 'running') refresh();
  });
  void transport.coreState().then(coreState.set);
}
