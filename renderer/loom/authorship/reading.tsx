import { useQuery, type QueryFunctionContext, type UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Timeline } from '#renderer/loom/cards/timeline.tsx';
import { readFor } from '#renderer/transport/topics.ts';
import { Segments } from '#renderer/ui/fields.tsx';
import { Section } from '#renderer/ui/layout.tsx';
import type { LogLine } from '#shared/cards.ts';
import { limits } from '#shared/limits.ts';
import type { Reply } from '#shared/operations/index.ts';
import { AuthoredText } from './authored-text.tsx';
import { isNews } from './excerpts.ts';

export interface TextToRead extends Reply<'authorship.text'> {
  title: string;
  unread: LogLine[];
  lastLine: number;
}

async function loadReading(query: QueryFunctionContext, id: string): Promise<TextToRead> {
  const [{ type, title }, text] = await Promise.all([
    readFor(query, 'node.get', { id }),
    readFor(query, 'authorship.text', { id }),
  ]);
  const lines: LogLine[] = [];
  if (type === 'work') {
    let cursor: string | undefined;
    do {
      const page = await readFor(query, 'work.history', { id, cursor, limit: limits.pageItems });
      lines.push(...page.items);
      cursor = page.next;
    } while (cursor !== undefined);
  }
  const lastLine = lines.reduce((last, line) => Math.max(last, line.id), 0);
  return { ...text, title, unread: lines.filter((line) => line.unreviewed), lastLine };
}

export function useReading(id: string): UseQueryResult<TextToRead> {
  return useQuery({ queryKey: ['reading', id], queryFn: (query) => loadReading(query, id), gcTime: 0 });
}

/** What a review of the node would cover: its card, coloured by author, and the unread lines of its log. */
export function UnreadText({
  reading: { fields, reviewedVersion, unread },
}: {
  reading: TextToRead;
}): ReactNode {
  const { t } = useTranslation();
  const [extent, setExtent] = useState<'news' | 'whole'>('news');
  const hasNews = fields.some(({ passages }) => passages.some(isNews));
  const title =
    reviewedVersion === undefined
      ? t('authorship.neverReviewed')
      : t('authorship.sinceReview', { version: reviewedVersion });
  const switcher = (
    <Segments
      label={t('authorship.extent')}
      value={extent}
      options={[
        { value: 'news', label: t('authorship.news') },
        { value: 'whole', label: t('authorship.whole') },
      ]}
      onChange={setExtent}
    />
  );
  return (
    <>
      <Section title={title} aside={switcher}>
        {extent === 'news' && !hasNews ? (
          <p>{t('authorship.noNews')}</p>
        ) : (
          <AuthoredText fields={fields} onlyNews={extent === 'news'} />
        )}
      </Section>
      {unread.length > 0 && (
        <Section title={t('authorship.unreadLines')}>
          <Timeline lines={unread} />
        </Section>
      )}
    </>
  );
}
