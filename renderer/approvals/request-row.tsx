import { MessageCircleQuestionMark, OctagonAlert, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ProposalRow } from '#renderer/proposals/proposal-row.tsx';
import { usePages, type Pages } from '#renderer/transport/queries.ts';
import { Badge, Clipped, Faint, ToneIcon, type Tone } from '#renderer/ui/marks.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { TwoLines } from '#renderer/ui/virtual-list.tsx';
import type { BatchSummary, Question } from '#shared/operations/approvals.ts';
import type { ProposalSummary } from '#shared/operations/proposals.ts';
import type { Environment } from '#shared/vocabulary.ts';

export type Request = BatchSummary | Question | ProposalSummary;

const tones: Record<Request['status'], Tone> = {
  pending: 'attention',
  approved: 'success',
  partly_approved: 'success',
  answered: 'success',
  accepted: 'success',
  rejected: 'danger',
  changes_requested: 'neutral',
  expired: 'neutral',
};

/** Batches, questions and proposals as one list. What waits comes oldest first, so an arrival moves no row. */
export function useRequests(waiting: boolean): Pages<Request> {
  const lists = [
    usePages('approval.list', { waiting }),
    usePages('question.list', { waiting }),
    usePages('proposal.list', { waiting }),
  ];
  const merged = lists.flatMap((list): Request[] => list.data ?? []);
  merged.sort((one, other) => one.createdAt.localeCompare(other.createdAt) * (waiting ? 1 : -1));
  return {
    data: lists.every((list) => list.data) ? merged : undefined,
    error: lists.find((list) => list.error)?.error ?? null,
    hasMore: lists.some((list) => list.hasMore),
    refetch: () => lists.map((list) => list.refetch()),
    loadMore: () => lists.forEach((list) => list.loadMore()),
  };
}

export function StatusBadge({ status }: { status: Request['status'] }): ReactNode {
  const { t } = useTranslation();
  return <Badge tone={tones[status]}>{t(`approvals.status.${status}`)}</Badge>;
}

export function EnvironmentBadge({ environment }: { environment: Environment | undefined }): ReactNode {
  const { t } = useTranslation();
  if (!environment) return null;
  const name = t(`approvals.environment.${environment}`);
  return environment === 'production' ? (
    <Badge tone="danger" icon={OctagonAlert}>
      {name}
    </Badge>
  ) : (
    <Badge>{name}</Badge>
  );
}

export function RequestRow({ request }: { request: Request }): ReactNode {
  if ('reasons' in request)
    return (
      <ProposalRow
        proposal={request}
        badge={request.status !== 'pending' && <StatusBadge status={request.status} />}
      />
    );
  const isBatch = 'destination' in request;
  return (
    <>
      <ToneIcon tone="neutral" icon={isBatch ? Terminal : MessageCircleQuestionMark} />
      <TwoLines
        first={
          <>
            <Clipped>{isBatch ? request.summary : request.question}</Clipped>
            {request.status !== 'pending' && <StatusBadge status={request.status} />}
            {isBatch && request.status === 'pending' && (
              <EnvironmentBadge environment={request.environment} />
            )}
          </>
        }
        second={
          <>
            <Clipped>
              {isBatch ? request.destinationTitle : request.workTitle} · {request.session}
            </Clipped>
            <Faint>
              <Time at={request.createdAt} />
            </Faint>
          </>
        }
      />
    </>
  );
}

export function RequestBar({ request }: { request: Request }): ReactNode {
  return (
    <>
      <Faint>{request.id}</Faint>
      <StatusBadge status={request.status} />
      <Clipped>{request.session}</Clipped>
      <Faint>
        <Time at={request.createdAt} />
      </Faint>
    </>
  );
}
