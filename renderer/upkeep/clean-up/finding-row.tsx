import { Circle, CircleAlert, CircleCheck, CircleMinus, Pin, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Clipped, Faint, ToneIcon, type Tone } from '#renderer/ui/marks.tsx';
import { TwoLines } from '#renderer/ui/virtual-list.tsx';
import type { FindingState } from '#shared/findings.ts';
import type { Finding } from '#shared/operations/upkeep/clean-up.ts';

export const stateMarks: Record<FindingState, { tone: Tone; icon: LucideIcon }> = {
  open: { tone: 'neutral', icon: Circle },
  applied: { tone: 'success', icon: CircleCheck },
  kept: { tone: 'accent', icon: Pin },
  skipped: { tone: 'attention', icon: CircleAlert },
  resolved: { tone: 'neutral', icon: CircleMinus },
};

/** Says what is proposed for a finding, or what became of it. */
export function useStanding(): (finding: Finding) => string {
  const { t } = useTranslation();
  return ({ state, fix }) => {
    if (state === 'open') return t(`cleanUp.fix.${fix}`);
    return state === 'applied' ? t(`cleanUp.done.${fix}`) : t(`cleanUp.state.${state}`);
  };
}

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  const standingOf = useStanding();
  return (
    <>
      <ToneIcon {...stateMarks[finding.state]} />
      <TwoLines
        first={<Clipped>{finding.subject.title}</Clipped>}
        second={
          <>
            <Clipped>{standingOf(finding)}</Clipped>
            <Faint>{finding.nodes.join(', ')}</Faint>
          </>
        }
      />
    </>
  );
}
