import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { TwoLines } from '#renderer/ui/virtual-list.tsx';
import type { Loosening, ProposalSummary } from '#shared/operations/oversight/proposals.ts';

export function useReasonText(): (reason: Loosening) => string {
  const { t } = useTranslation();
  return ({ code, node }) =>
    t(`proposals.reason.${code}`, { node: node.startsWith('new-') ? t('proposals.newNode') : node });
}

export function ProposalRow({ proposal, badge }: { proposal: ProposalSummary; badge: ReactNode }): ReactNode {
  const reasonText = useReasonText();
  const { title, reasons, session, createdAt } = proposal;
  return (
    <>
      <ToneIcon tone="neutral" icon={FileDiff} />
      <TwoLines
        first={
          <>
            <Clipped>{[...new Set(reasons.map(reasonText))].join(' · ')}</Clipped>
            {badge}
          </>
        }
        second={
          <>
            <Clipped>
              {title} · <SessionName session={session} />
            </Clipped>
            <Faint>
              <Time at={createdAt} />
            </Faint>
          </>
        }
      />
    </>
  );
}
