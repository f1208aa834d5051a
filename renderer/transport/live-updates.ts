import { QueryClient, type Query } from '@tanstack/react-query';
import type { CoreState } from '#shared/bridge.ts';
import { coalesce } from '#shared/coalesce.ts';
import type { OperationName } from '#shared/operations/index.ts';
import { topics as allTopics, type Topic } from '#shared/topics.ts';
import { createObservable } from './observable.ts';
import { dependsOn, readsDisk } from './topics.ts';
import { transport } from './transport.ts';

const refreshPauseMs = 40;
const gitPauseMs = 2000;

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

/** Returns a trigger that reads again the chosen queries. What is off screen is only marked, and read when it is next shown. */
function refresher(pauseMs: number, isChosen: (query: Query) => boolean): (topics: readonly Topic[]) => void {
  const changed = new Set<Topic>();
  const readAgain = coalesce(pauseMs, () => {
    const topics = [...changed];
    changed.clear();
    return queryClient.invalidateQueries({
      // An answer that is on its way may be older than the change, and its topics are not known yet.
      predicate: (query) =>
        !query.meta?.once &&
        isChosen(query) &&
        (query.state.fetchStatus === 'fetching' || dependsOn(query, topics)),
    });
  });
  return (topics) => {
    for (const topic of topics) changed.add(topic);
    if (topics.length > 0) readAgain();
  };
}

/** Every call of every agent touches their topics. Read as often, they would keep git busy and hold up the rest. */
const operationsOnGit = new Set<unknown>([
  'work.changes',
  'work.diff',
  'review.get',
  'review.list',
  'worktree.list',
] satisfies OperationName[]);
const runsGit = ({ queryKey: [operation] }: Query): boolean => operationsOnGit.has(operation);
const isOwnersDoing = (topic: Topic): boolean => topic === 'reviews' || topic === 'disk';

const refreshRows = refresher(refreshPauseMs, (query) => !runsGit(query));
const refreshGitNow = refresher(refreshPauseMs, runsGit);
const refreshGitSoon = refresher(gitPauseMs, runsGit);

function refresh(topics: readonly Topic[]): void {
  refreshRows(topics);
  refreshGitNow(topics.filter(isOwnersDoing));
  refreshGitSoon(topics.filter((topic) => !isOwnersDoing(topic)));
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
