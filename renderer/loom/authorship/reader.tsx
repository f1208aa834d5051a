import { Check, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { DetailPane, Inline, Spacer, Title } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Clipped } from '#renderer/ui/marks.tsx';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import { UnreadText, useReading, type TextToRead } from './reading.tsx';

/** It keeps showing what it opened with, so that a review never covers text that arrived unseen. */
function Snapshot({ latest, onReviewed }: { latest: TextToRead; onReviewed: () => void }): ReactNode {
  const { t } = useTranslation();
  const [shown, setShown] = useState(latest);
  const { id, version, lastLine } = shown;
  const review = useWrite('review.mark');
  const mark = (): void => review.mutate({ id, version, line: lastLine }, { onSuccess: onReviewed });
  useKeys({ r: mark });

  const footer = (
    <>
      {(latest.version !== version || latest.lastLine !== lastLine) && (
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
      label={id}
      bar={
        <>
          <NodeLink id={id} />
          <Spacer />
        </>
      }
      footer={footer}
    >
      <Title>{shown.title}</Title>
      <UnreadText reading={shown} />
    </DetailPane>
  );
}

export function Reader({ id, onReviewed }: { id: string; onReviewed: () => void }): ReactNode {
  return (
    <Loaded query={useReading(id)}>{(latest) => <Snapshot latest={latest} onReviewed={onReviewed} />}</Loaded>
  );
}
