import { QueryClient } from '@tanstack/react-query';
import type { CoreState } from '#shared/bridge.ts';
import { coalesce } from '#shared/coalesce.ts';
import { topics as allTopics, type Topic } from '#shared/topics.ts';
import { createObservable } from './observable.ts';
import { dependsOn, readsDisk } from './topics.ts';
import { transport } from './transport.ts';

const refreshPauseMs = 40;

export const queryClient = new QueryClient({
  defaultOptions: {
    // The core is on this machine and announces every change of its own. Only files change unannounced.
    queries: { networkMode: 'always', staleTime: (query) => (readsDisk(query) ? 0 : Infinity), retry: false },
    mutations: { networkMode: 'always' },
  },
});

/** For a query that no change makes stale, even while it has only an error to show. */
export const askedOnce = { staleTime: 'static', refetchOnWindowFocus: false, meta: { once: true } } as const;

export const coreState = createObservable<CoreState>({ phase: 'starting' });

const changed = new Set<Topic>();

/** What is off screen is only marked, and read again when it is next shown. */
const readAgain = coalesce(refreshPauseMs, () => {
  const topics = [...changed];
  changed.clear();
  return queryClient.invalidateQueries({
    // An answer that is on its way may be older than the change, and its topics are not known yet.
    predicate: (query) =>
      !query.meta?.once && (query.state.fetchStatus === 'fetching' || dependsOn(query, topics)),
  });
});

function refresh(topics: readonly Topic[]): void {
  for (const topic of topics) changed.add(topic);
  readAgain();
}

export function followCore(): void {
  transport.listen((announcement) => {
    if (announcement.type === 'refresh') refresh(announcement.topics);
    if (announcement.type !== 'core') return;
    coreState.set(announcement.state);
    if (announcement.state.phase === 'running') refresh(allTopics);
  });
  void transport.coreState().then(coreState.set);
}
