import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CodeBadge } from '#renderer/code/code-state.tsx';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { Segments } from '#renderer/ui/fields.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { DetailPane } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { isFinished } from '../transitions.tsx';
import { Decision } from './decision.tsx';
import { ReviewDiff } from './review-diff.tsx';

const extents = ['new', 'all'] as const;

export function ReviewDetail({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const [extent, setExtent] = useState<(typeof extents)[number]>('new');
  const node = useRead('node.get', { id, withLinks: false });
  const seen = useRead('review.get', { id });
  const [work, review] = [node.data, seen.data];
  const seenUpTo = work && isFinished(work) ? review?.seenUpTo : undefined;
  const after = extent === 'new' ? seenUpTo : undefined;
  const changes = useRead('work.changes', { id, after });
  const diff = useRead('work.diff', { id, after });
  useKeys({ a: seenUpTo === undefined ? undefined : () => setExtent(extent === 'new' ? 'all' : 'new') });

  const queries = [node, seen, changes, diff];
  const all = {
    data: work &&
      review &&
      changes.data &&
      diff.data && { work, review, changes: changes.data, patch: diff.data.patch },
    error: queries.find(({ error }) => error)?.error ?? null,
    refetch: () => queries.map((query) => query.refetch()),
  };
  const bar = (
    <>
      {work && <NodeIcon card={work} />}
      <NodeLink id={id} />
      <Clipped>
        <strong>{work?.title}</strong>
      </Clipped>
      <Faint>{changes.data?.branch}</Faint>
      <CodeBadge code={changes.data?.code} />
    </>
  );
  const tools = seenUpTo !== undefined && (
    <Segments
      label={t('review.extent.name')}
      value={extent}
      options={extents.map((value) => ({ value, label: t(`review.extent.${value}`) }))}
      onChange={setExtent}
    />
  );
  const footer = work && review && <Decision work={work} review={review} changes={changes.data} />;
  return (
    <DetailPane label={id} bar={bar} footer={footer} fills>
      <Loaded query={all}>
        {(data) => <ReviewDiff key={after} {...data} after={after} tools={tools} />}
      </Loaded>
    </DetailPane>
  );
}
