import { useQuery } from '@tanstack/react-query';
import { Check, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NodeCard } from '#renderer/nodes/node-card.tsx';
import { Timeline } from '#renderer/nodes/timeline.tsx';
import { call } from '#renderer/transport/call.ts';
import { useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { DetailPane, Inline, Section, Spacer } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Clipped } from '#renderer/ui/marks.tsx';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import type { LogLine, LoomNode } from '#shared/cards.ts';
import { limits } from '#shared/limits.ts';

interface Reading {
  node: LoomNode;
  unread: LogLine[];
  lastLine: number;
}

async function loadReading(id: string): Promise<Reading> {
  const node = await call('node.get', { id });
  const lines: LogLine[] = [];
  if (node.type === 'work') {
    let cursor: string | undefined;
    do {
      const page = await call('work.history', { id, cursor, limit: limits.pageItems });
      lines.push(...page.items);
      cursor = page.next;
    } while (cursor !== undefined);
  }
  const lastLine = lines.reduce((last, line) => Math.max(last, line.id), 0);
  return { node, unread: lines.filter((line) => line.unreviewed), lastLine };
}

/** It keeps showing what it opened with, so that a review never covers text that arrived unseen. */
function Snapshot({ latest, onReviewed }: { latest: Reading; onReviewed: () => void }): ReactNode {
  const { t } = useTranslation();
  const [{ node, unread, lastLine }, setShown] = useState(latest);
  const review = useWrite('review.mark');
  const mark = (): void =>
    review.mutate({ id: node.id, version: node.version, line: lastLine }, { onSuccess: onReviewed });
  useKeys({ r: mark });

  const footer = (
    <>
      {(latest.node.version !== node.version || latest.lastLine !== lastLine) && (
        <Callout
          tone="accent"
          icon={RefreshCw}
          role="status"
          action={<Button onPress={() => setShown(latest)}>{t('authorship.showLatest')}</Button>}
        >
          {t('authorship.changed')}
        </Callout>
      )}
      <Problem error={review.error} />
      <Inline>
        <Clipped>{t('authorship.openingIsNotReading')}</Clipped>
        <Button variant="primary" icon={Check} isPending={review.isPending} onPress={mark}>
          {t('authorship.mark')}
        </Button>
      </Inline>
    </>
  );
  return (
    <DetailPane
      label={node.id}
      bar={
        <>
          <NodeLink id={node.id} />
          <Spacer />
        </>
      }
      footer={footer}
    >
      <NodeCard card={node} />
      {unread.length > 0 && (
        <Section title={t('authorship.unreadLines')}>
          <Timeline lines={unread} />
        </Section>
      )}
    </DetailPane>
  );
}

export function Reader({ id, onReviewed }: { id: string; onReviewed: () => void }): ReactNode {
  const reading = useQuery({ queryKey: ['reading', id], queryFn: () => loadReading(id), gcTime: 0 });
  return <Loaded query={reading}>{(latest) => <Snapshot latest={latest} onReviewed={onReviewed} />}</Loaded>;
}
