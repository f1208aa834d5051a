import { CornerUpLeft, GitMerge, GitPullRequestArrow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { UndoButton } from '#renderer/code/undo/undo-dialog.tsx';
import { call } from '#renderer/transport/call.ts';
import { useAct } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { confirm, showDialog } from '#renderer/ui/dialog.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { Inline, Spacer } from '#renderer/ui/layout.tsx';
import { MoreMenu, type MenuEntry } from '#renderer/ui/menu.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { WorkChanges } from '#shared/operations/code/changes.ts';
import { LandDialog } from '../landing/land-dialog.tsx';
import { failureIn, forAnAgent, LandingStatus, useLanding } from '../landing/landing-status.tsx';
import { PublishDialog } from '../landing/publish-dialog.tsx';
import { OpenPlanButton, PlanLanding } from '../plans/plan-landing.tsx';
import { isFinished } from '../transitions.tsx';
import type { Reviewed } from './model.ts';
import { SendBackDialog } from './send-back.tsx';

/** Each decision opens a preview first. A landing then goes on here, while the owner may read on elsewhere. */
export function Decision({
  work,
  review,
  changes,
}: Reviewed & { changes: WorkChanges | undefined }): ReactNode {
  const { t } = useTranslation();
  const { id } = work;
  const { waiting, upTo, finishedAt, plan } = review;
  const landing = useLanding(id, finishedAt);
  const starting = useAct((start: () => Promise<unknown>) => start());
  const isUnderWay = starting.isPending || landing?.status === 'running';
  const failure = isUnderWay ? undefined : (starting.error ?? failureIn(landing));
  const isOpen = isFinished(work) && !isUnderWay;
  const hasLanded = landing?.kind === 'land' && landing.status === 'done';
  const isUnlanded = !hasLanded && (changes?.code === 'uncommitted' || changes?.code === 'unmerged');

  const readAll = (): void => reportFailure(call('review.code', { id, upTo }));
  async function skipIfMeant(): Promise<void> {
    const question = {
      title: `${t('review.skip')} ${id}`,
      text: t('review.skipText'),
      yes: t('review.skip'),
    };
    if (await confirm(question)) await call('review.skip', { ids: [id] });
  }
  const skip = (): void => reportFailure(skipIfMeant());
  const entries: MenuEntry[] = [{ label: t('review.readAll'), key: '⇧V', perform: readAll }];
  if (waiting) entries.push({ label: t('review.skip'), key: 'x', perform: skip });
  useKeys(isOpen ? { V: readAll, x: waiting ? skip : undefined } : {});

  if (!isFinished(work))
    return (
      <Callout tone="neutral" icon={CornerUpLeft} role="status">
        {t('review.inQueue')}
      </Callout>
    );
  return (
    <>
      <LandingStatus id={id} landing={landing} isUnderWay={isUnderWay} failure={failure} />
      {plan && (
        <PlanLanding id={plan} isOffered={isOpen && isUnlanded}>
          <span>{t('plans.hasJoined')}</span>
          <Spacer />
          <OpenPlanButton id={plan} />
        </PlanLanding>
      )}
      {isOpen && (
        <Inline>
          <Button
            icon={CornerUpLeft}
            shortcut="b"
            onPress={() => showDialog(<SendBackDialog work={work} cause={forAnAgent(failure)} />)}
          >
            {t('review.sendBack.name')}
          </Button>
          <UndoButton work={work} />
          <MoreMenu label={t('queue.more')} entries={entries} />
          <Spacer />
          {isUnlanded && (
            <>
              <Button
                icon={GitPullRequestArrow}
                shortcut="P"
                onPress={() => showDialog(<PublishDialog work={work} onStart={starting.mutate} />)}
              >
                {t('landing.publish')}
              </Button>
              <Button
                variant={plan ? 'plain' : 'primary'}
                icon={GitMerge}
                shortcut="l"
                onPress={() =>
                  showDialog(<LandDialog work={work} review={review} onStart={starting.mutate} />)
                }
              >
                {t('landing.land')}
              </Button>
            </>
          )}
          {changes && !isUnlanded && waiting && <Button onPress={readAll}>{t('review.readAll')}</Button>}
          {changes && !isUnlanded && !waiting && !landing && <output>{t('review.settled')}</output>}
        </Inline>
      )}
    </>
  );
}
