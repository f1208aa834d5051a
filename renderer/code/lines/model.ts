import type { UseQueryResult } from '@tanstack/react-query';
import { useRead } from '#renderer/transport/queries.ts';
import type { AuthoredRange } from '#shared/operations/code/lines.ts';
import type { Reply } from '#shared/operations/index.ts';
import type { LineShare } from '#shared/shares.ts';
import { second } from '#shared/time.ts';

export type CodeTrend = Reply<'code.trend'>;
export type AuthoredFile = Reply<'code.file'>;

export interface FileName {
  project: string;
  path: string;
}

/** A file as the item of an address. */
export const itemOf = ({ project, path }: FileName): string => `${project}/${path}`;

export function fileOf(item: string): FileName {
  const [project = '', ...names] = item.split('/');
  return { project, path: names.join('/') };
}

export const shareOf = ({ author, read }: Pick<AuthoredRange, 'author' | 'read'>): LineShare =>
  author === 'ai' ? (read ? 'aiReviewed' : 'aiUnreviewed') : author;

/** The owner's own edits come with no event. */
export const lookAgainEvery = 30 * second;

/** Of one project, or of all. While a long count is under way, it follows that. */
export function useCodeTrend(project?: string): UseQueryResult<CodeTrend> {
  return useRead(
    'code.trend',
    { project },
    { refetchInterval: ({ state }) => (state.data?.counting ? second / 10 : lookAgainEvery) },
  );
}
