import { GitMerge, Network } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { showPlan } from '#renderer/hosts/launches/places.ts';
import { useAct, useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { Inline } from '#renderer/ui/layout.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { LandDialog } from '../landing/land-dialog.tsx';
import { failureIn, LandingStatus, useLanding } from '../landing/landing-status.tsx';
import { ReachedWork } from '../reached.tsx';

function JoinedParts({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const items = useRead('plan.get', { id }).data?.parts.filter(({ joined }) => joined) ?? [];
  return <ReachedWork title={t('plans.landsToo')} reached={{ items, count: items.length }} />;
}

interface Props {
  id: string;
  /** What has joined the plan's branch is not all on the base branch yet. */
  isOffered: boolean;
  /** Other buttons, before the one that lands. */
  children?: ReactNode;
}

export function PlanLanding({ id, isOffered, children }: Props): ReactNode {
  const { t } = useTranslation();
  const work = useRead('node.get', { id, withLinks: false }).data;
  const landing = useLanding(id);
  const starting = useAct((start: () => Promise<unknown>) => start());
  const isUnderWay = starting.isPending || landing?.status === 'running';
  const failure = isUnderWay ? undefined : (starting.error ?? failureIn(landing));
  return (
    <>
      <LandingStatus id={id} landing={landing} isUnderWay={isUnderWay} failure={failure} />
      {work && isOffered && !isUnderWay && (
        <Inline>
          {children}
          <Button
            variant="primary"
            icon={GitMerge}
            shortcut="L"
            onPress={() =>
              showDialog(
                <LandDialog work={work} onStart={starting.mutate} reached={<JoinedParts id={id} />} />,
              )
            }
          >
            {t('plans.land')}
          </Button>
        </Inline>
      )}
    </>
  );
}

export function OpenPlanButton({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const navigation = useNavigation();
  return (
    <Button icon={Network} onPress={() => showPlan(navigation, id)}>
      {t('plans.open')}
    </Button>
  );
}
