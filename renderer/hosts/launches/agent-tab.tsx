import { Bot, CircleAlert, Hourglass, RotateCcw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isSpent, useCostText } from '#renderer/digest/costs/cost.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { useChoices } from '#renderer/ui/address.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field, Select } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Footer, Toolbar } from '#renderer/ui/layout.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { MoreMenu } from '#renderer/ui/menu.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Callout, Empty, Loaded } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { Opener } from '#shared/bridge.ts';
import type { LoomNode } from '#shared/cards.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import { hostAndModel, LaunchBadge, statusTones } from './launch-marks.tsx';
import styles from './launches.module.css';
import { openLaunch } from './opening.tsx';
import { isDraftHold } from './places.ts';
import { StartDialog } from './start-dialog.tsx';
import { Transcript } from './transcript.tsx';

interface Props {
  work: LoomNode;
  launch: Launch;
}

function Cost({ work }: { work: string }): ReactNode {
  const costText = useCostText();
  const cost = useRead('usage.get', { work }).data;
  return cost && isSpent(cost) && <Faint>{costText(cost)}</Faint>;
}

/** What the autopilot has launched is its own to replace. */
function canRetry({ work, launch: { status, role, autopilot, endedAt, waitsFor } }: Props): boolean {
  if (endedAt === undefined) return autopilot === undefined && waitsFor !== 'hold';
  if (status === 'finished') return false;
  if (role === 'reviewer') return work.status === 'review';
  return work.ready === true || (role === 'planner' && isDraftHold(work.hold));
}

function retry({ work, launch }: Props): void {
  showDialog(<StartDialog work={work} as={launch.role} replaces={launch} />);
}

function Controls(props: Props): ReactNode {
  const { t } = useTranslation();
  const { id, takeOver, endedAt } = props.launch;
  const stopping = useWrite('launch.stop');
  const isDemo = useRead('core.greeting', {}).data?.isDemo;
  const openers: Opener[] = takeOver && !isDemo ? ['terminal', 'editor'] : ['editor'];
  const entries = openers.map((opener) => ({
    label: t(`launches.open.${opener}`),
    perform: () => reportFailure(openLaunch(props.launch, opener)),
  }));
  return (
    <div className={styles.controls}>
      {endedAt === undefined && (
        <Button
          icon={Square}
          isPending={stopping.isPending}
          onPress={() => reportFailure(stopping.mutateAsync({ id }))}
        >
          {t('launches.stop')}
        </Button>
      )}
      <MoreMenu
        label={t('launches.more')}
        entries={
          canRetry(props)
            ? [...entries, { label: t('launches.retry'), perform: () => retry(props) }]
            : entries
        }
      />
    </div>
  );
}

function AnswerButton({ work }: { work: string }): ReactNode {
  const { t } = useTranslation();
  const { open } = useNavigation();
  const questions = useRead('question.list', { work, waiting: true, limit: 1 }).data?.items ?? [];
  const batches = useRead('approval.list', { work, waiting: true, limit: 1 }).data?.items ?? [];
  const [request] = [...questions, ...batches];
  return request && <Button onPress={() => open(request.id)}>{t('launches.answer')}</Button>;
}

/** Why it waits, failed or stopped, and the way on. */
function Standing(props: Props): ReactNode {
  const { t } = useTranslation();
  const { work, status, waitsFor, reason, reasonWording } = props.launch;
  if (reason === undefined) return null;
  const wayOn =
    waitsFor === 'answer' ? (
      <AnswerButton work={work} />
    ) : (
      canRetry(props) && (
        <Button icon={RotateCcw} onPress={() => retry(props)}>
          {t('launches.retry')}
        </Button>
      )
    );
  return (
    <div className={styles.standing}>
      <Callout tone={statusTones[status]} icon={status === 'waiting' ? Hourglass : CircleAlert} role="status">
        <p>{inOrder(worded(reason, reasonWording))}</p>
        {wayOn && <div>{wayOn}</div>}
      </Callout>
    </div>
  );
}

function Composer({ launch: { id, role, endedAt } }: Pick<Props, 'launch'>): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useDraft(`${id} message`, '');
  const hint = endedAt === undefined ? 'live' : role === 'worker' ? 'sendsBack' : 'wakes';
  return (
    <Form
      submitLabel={t('launches.send')}
      isDisabled={text.trim() === ''}
      onSubmit={() => call('launch.say', { id, text }).then(() => setText(undefined))}
    >
      <Field
        label={t('launches.write')}
        placeholder={t(`launches.hint.${hint}`)}
        rows={1}
        value={text}
        onChange={setText}
      />
    </Form>
  );
}

function Launches({ work, launches }: { work: LoomNode; launches: Launch[] }): ReactNode {
  const { t } = useTranslation();
  const [chosen, choose] = useChoices({ launch: launches.map(({ id }) => id) });
  const launch = launches.find(({ id }) => id === chosen.launch);
  if (!launch) return <Empty icon={Bot} title={t('launches.empty')} text={t('launches.emptyText')} />;
  return (
    <>
      <Toolbar>
        <LaunchBadge launch={launch} />
        {launches.length > 1 ? (
          <Select
            compact
            label={t('launches.launch')}
            value={launch.id}
            options={launches.map((each) => ({
              value: each.id,
              label: `${hostAndModel(each)} · ${t(`launches.role.${each.role}`)} · ${each.id}`,
            }))}
            onChange={(id) => choose({ launch: id === launches[0]?.id ? '' : id })}
          />
        ) : (
          <span>{hostAndModel(launch)}</span>
        )}
        <Cost work={work.id} />
        <Controls work={work} launch={launch} />
      </Toolbar>
      <Transcript key={launch.id} launch={launch} />
      <Footer>
        <Standing work={work} launch={launch} />
        <div className={styles.composer}>
          <Composer key={launch.id} launch={launch} />
        </div>
      </Footer>
    </>
  );
}

export function AgentTab({ work }: { work: LoomNode }): ReactNode {
  return (
    <Loaded query={useRead('launch.list', { work: work.id })}>
      {({ items }) => <Launches work={work} launches={items} />}
    </Loaded>
  );
}
