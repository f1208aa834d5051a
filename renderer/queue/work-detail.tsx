import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { WhereIsCode } from '#renderer/code/code-state.tsx';
import { WorkChanges } from '#renderer/code/work-changes.tsx';
import { AgentTab } from '#renderer/hosts/launches/agent-tab.tsx';
import { StartButtons } from '#renderer/hosts/launches/start-dialog.tsx';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { EditCard } from '#renderer/loom/cards/edit-card.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { useChoices } from '#renderer/ui/address.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { DetailPane, Inline, PaneHead, Spacer, Tabs, Title } from '#renderer/ui/layout.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { MoreMenu, type MenuEntry } from '#renderer/ui/menu.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { AcceptanceDecision } from './acceptance.tsx';
import { BlockerPicker } from './blocker-picker.tsx';
import { OpenPlanButton } from './plans/plan-landing.tsx';
import { priorities, setPriority } from './priority.tsx';
import { isFinished, TransitionDialog, transitions } from './transitions.tsx';
import { WorkActivity } from './work-activity.tsx';
import { Brief, type Work } from './work-brief.tsx';
import { WorkBriefing } from './work-briefing.tsx';

const workTabs = ['brief', 'changes', 'activity', 'agent', 'briefing'] as const;

function WorkPane({ work, onLabel }: { work: Work; onLabel?: (label: string) => void }): ReactNode {
  const { t } = useTranslation();
  const { go, screen } = useNavigation();
  const { id } = work;
  const [{ part }, choose] = useChoices({ part: workTabs });
  const edit = (): void => showDialog(<EditCard node={work} />);
  const entries: MenuEntry[] = transitions
    .filter(({ applies }) => applies(work))
    .map((transition) => ({
      label: t(`queue.do.${transition.name}`),
      key: transition.key,
      perform: () => showDialog(<TransitionDialog work={work} transition={transition} />),
    }));
  if (work.status !== 'closed')
    entries.unshift({ label: t('queue.block'), perform: () => showDialog(<BlockerPicker id={id} />) });
  if (isFinished(work))
    entries.unshift({ label: t('review.open'), key: 'r', perform: () => go('review', id) });
  useKeys({
    e: edit,
    ...Object.fromEntries(entries.flatMap(({ key, perform }) => (key ? [[key, perform]] : []))),
    ...Object.fromEntries(priorities.map((priority) => [priority, () => setPriority(work, priority)])),
  });

  const leadsToPlan =
    screen !== 'plan' && work.links.some(({ from, relation }) => from === id && relation === 'contains');
  const contents = {
    brief: <Brief work={work} onLabel={onLabel} />,
    changes: <WorkChanges work={work} showsCode={!isFinished(work)} />,
    activity: <WorkActivity id={id} />,
    agent: <AgentTab work={work} />,
    briefing: <WorkBriefing id={id} />,
  };
  const bar = (
    <>
      <NodeIcon card={work} />
      {work.ready
        ? t('queue.ready')
        : work.cancelled
          ? t('cards.line.cancelled')
          : t(`cards.status.${work.status}`)}
      <Faint>{id}</Faint>
      {isFinished(work) && <WhereIsCode id={id} />}
      <Spacer />
      <Button variant="quiet" onPress={edit}>
        {t('queue.edit')}
      </Button>
      <MoreMenu label={t('queue.more')} entries={entries} />
    </>
  );
  return (
    <DetailPane
      label={id}
      bar={bar}
      footer={work.status === 'review' && <AcceptanceDecision id={id} />}
      fills
    >
      <PaneHead>
        <Title>{work.title}</Title>
        {(work.ready || leadsToPlan) && (
          <Inline>
            {work.ready && <StartButtons work={work} />}
            {leadsToPlan && <OpenPlanButton id={id} />}
          </Inline>
        )}
      </PaneHead>
      <Tabs
        label={id}
        selected={part}
        onSelect={(chosen) => choose({ part: chosen })}
        tabs={workTabs.map((name) => ({ id: name, title: t(`queue.tab.${name}`), content: contents[name] }))}
      />
    </DetailPane>
  );
}

export function WorkDetail({ id, onLabel }: { id: string; onLabel?: (label: string) => void }): ReactNode {
  return (
    <Loaded query={useRead('node.get', { id })}>
      {(work) => <WorkPane work={work} onLabel={onLabel} />}
    </Loaded>
  );
}
