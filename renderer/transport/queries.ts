import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  type QueryFunction,
  type QueryKey,
} from '@tanstack/react-query';
import { useMemo, useRef } from 'react';
import type { Page } from '#shared/fields.ts';
import type { Input, OperationName, Output, Reply } from '#shared/operations/index.ts';
import { call } from './call.ts';
import { askedOnce, queryClient } from './live-updates.ts';
import { readFor } from './topics.ts';

const pageSize = 100;

export function useRead<Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
  options: Pick<UseQueryOptions<Reply<Name>>, 'enabled' | 'refetchInterval'> & { gcTime?: 0 } = {},
): UseQueryResult<Reply<Name>> {
  return useQuery<Reply<Name>>({
    queryKey: [operation, input],
    queryFn: (query) => readFor(query, operation, input),
    ...options,
  });
}

/** So that a `useRead` that is likely to come has its answer at once. */
export function readAhead<Name extends OperationName>(operation: Name, input: Input<Name>): void {
  void queryClient.prefetchQuery({
    queryKey: [operation, input],
    queryFn: (query) => readFor(query, operation, input),
  });
}

/** What a write would do. It is asked once, so that what the owner has read does not change under the button. */
export function usePreview<Name extends OperationName>(
  operation: Name,
  input: Input<Name> & { dryRun: true },
): UseQueryResult<Reply<Name>> {
  return useQuery({
    queryKey: [operation, input],
    queryFn: () => call(operation, input),
    ...askedOnce,
    gcTime: 0,
  });
}

/** Something that the owner does. Asked for again while it is under way, it still happens once. */
export function useAct<Result, Given = void>(
  act: (given: Given) => Promise<Result>,
): UseMutationResult<Result, Error, Given> {
  const underWay = useRef<Promise<Result>>(undefined);
  return useMutation({
    mutationFn: (given: Given) =>
      (underWay.current ??= act(given).finally(() => (underWay.current = undefined))),
    // With no time in the cache, a PIN or a secret does not outlive its form.
    gcTime: 0,
  });
}

export function useWrite<Name extends OperationName>(
  operation: Name,
): UseMutationResult<Reply<Name>, Error, Input<Name>> {
  return useAct((input: Input<Name>) => call(operation, input));
}

type ListName = { [Name in OperationName]: Output<Name> extends Page<unknown> ? Name : never }[OperationName];
type ItemOf<Name extends ListName> = Output<Name> extends { items: (infer Item)[] } ? Item : never;

export interface Pages<Item> {
  /** All pages so far; absent until the first has come. */
  data: Item[] | undefined;
  error: Error | null;
  refetch: () => unknown;
  hasMore: boolean;
  loadMore: () => void;
}

interface PagesQuery<Item> {
  queryKey: QueryKey;
  queryFn: QueryFunction<Page<Item>, QueryKey, string | undefined>;
  initialPageParam: string | undefined;
  getNextPageParam: (page: Page<Item>) => string | undefined;
}

function pagesQuery<Name extends ListName>(operation: Name, input: Input<Name>): PagesQuery<ItemOf<Name>> {
  return {
    queryKey: [operation, input, 'pages'],
    queryFn: async (query) =>
      (await readFor(query, operation, { limit: pageSize, ...input, cursor: query.pageParam })) as Page<
        ItemOf<Name>
      >,
    initialPageParam: undefined,
    getNextPageParam: (page) => page.next,
  };
}

/** So that a `usePages` that is likely to come has its first page at once. */
export function readPagesAhead<Name extends ListName>(operation: Name, input: Input<Name>): void {
  void queryClient.prefetchInfiniteQuery(pagesQuery(operation, input));
}

export function usePages<Name extends ListName>(
  operation: Name,
  input: Input<Name>,
  options: { enabled?: boolean; gcTime?: 0 } = {},
): Pages<ItemOf<Name>> & { firstPage: Output<Name> | undefined } {
  const { data, error, refetch, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    ...pagesQuery(operation, input),
    placeholderData: keepPreviousData,
    ...options,
  });
  const items = useMemo(() => data?.pages.flatMap((page) => page.items), [data]);
  const loadMore = (): void => {
    // Asking for a page during a refresh would cancel the refresh.
    if (hasNextPage && !isFetching && !error) void fetchNextPage();
  };
  const firstPage = data?.pages[0] as Output<Name> | undefined;
  return { data: items, firstPage, error, refetch, hasMore: hasNextPage, loadMore };
}
