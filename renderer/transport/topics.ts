import { hashKey, type QueryClient, type QueryKey } from '@tanstack/react-query';
import { unwrap } from '#shared/errors.ts';
import type { Input, OperationName, Reply } from '#shared/operations/index.ts';
import type { Topic } from '#shared/topics.ts';
import { send } from './call.ts';

/** By query, so that an entry goes when the cache drops its query. */
const topicsRead = new WeakMap<object, Set<Topic>>();

/** Calls on behalf of a query, and notes the topics that the core read to answer. */
export async function readFor<Name extends OperationName>(
  { client, queryKey }: { client: QueryClient; queryKey: QueryKey },
  operation: Name,
  input: Input<Name>,
): Promise<Reply<Name>> {
  const outcome = await send(operation, input);
  const query = client.getQueryCache().get(hashKey(queryKey));
  if (query && outcome.ok && outcome.topics)
    topicsRead.set(query, new Set([...(topicsRead.get(query) ?? []), ...outcome.topics]));
  return unwrap(outcome);
}

/** A query that has not said what it reads could read anything. */
export function dependsOn(query: object, topics: Topic[]): boolean {
  const read = topicsRead.get(query);
  return read === undefined || topics.some((topic) => read.has(topic));
}

export function readsDisk(query: object): boolean {
  return topicsRead.get(query)?.has('disk') ?? false;
}
