import { Check, Play, Plus, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { RunDialog } from '#renderer/hosts/autopilot/run-dialog.tsx';
import { call } from '#renderer/transport/call.ts';
import { useAct } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, confirm, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { LoomNode } from '#shared/cards.ts';
import type { Autopilot } from '#shared/operations/hosts/autopilot.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import type { PlanState } from '#shared/operations/queue/plans.ts';
import { ReachedWork } from '../reached.tsx';
import { AddPart } from './editing.tsx';

export interface Planned {
  work: LoomNode;
  plan: PlanState;
  /** The latest of each. */
  run: Autopilot | undefined;
  planner: Launch | undefined;
}

const partsNamed = 12;

/** It holds the plan as it was when the button was pressed, and the core refuses any other. */
function ApproveDialog({ id, plan: { parts, digest } }: { id: string; plan: PlanState }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const covered = parts.filter(({ approved }) => !approved);
  return (
    <Dialog title={t('plans.approveTitle')} description={t('plans.approveText')} isDismissable>
      <Form
        submitLabel={t('plans.approve')}
        onSubmit={() => call('plan.approve', { id, shown: digest }).then(close)}
        secondary={<CloseButton autoFocus />}
      >
        <ReachedWork
          title={t('plans.parts')}
          reached={{ items: covered.slice(0, partsNamed), count: covered.length }}
        />
      </Form>
    </Dialog>
  );
}

export function PlanButtons({ work, plan, run, planner }: Planned): ReactNode {
  const { t } = useTranslation();
  const stopping = useAct(async (id: string) => {
    if (await confirm(t('autopilot.stop', { returnObjects: true }))) await call('autopilot.stop', { id });
  });
  if (work.status === 'closed') return null;
  const isRunning = run !== undefined && run.endedAt === undefined;
  return (
    <>
      <Button variant="quiet" icon={Plus} onPress={() => showDialog(<AddPart plan={work} />)}>
        {t('plans.add')}
      </Button>
      {isRunning && (
        <Button
          icon={Square}
          isPending={stopping.isPending}
          onPress={() => reportFailure(stopping.mutateAsync(run.id))}
        >
          {t('autopilot.stopRun')}
        </Button>
      )}
      {plan.state !== 'approved' && plan.parts.length > 0 && (
        <Button
          variant="primary"
          icon={Check}
          // A planner that has not ended may still replace the parts.
          isDisabled={planner !== undefined && planner.endedAt === undefined}
          onPress={() => showDialog(<ApproveDialog id={work.id} plan={plan} />)}
        >
          {t('plans.approve')}…
        </Button>
      )}
      {plan.state === 'approved' && !isRunning && (
        <Button variant="primary" icon={Play} onPress={() => showDialog(<RunDialog work={work} />)}>
          {t('autopilot.run')}
        </Button>
      )}
    </>
  );
}

/** It goes to the agent that drafted the plan, or into the log if none did. */
export function CommentForm({ work: { id }, planner }: Planned): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useDraft(`${id} comment on the plan`, '');
  async function send(): Promise<void> {
    await (planner
      ? call('launch.say', { id: planner.id, text })
      : call('work.log', { id, text, kind: 'note' }));
    setText(undefined);
  }
  return (
    <Form
      submitLabel={t(planner ? 'plans.redraft' : 'queue.addNote')}
      onSubmit={send}
      isDisabled={text.trim() === ''}
    >
      <Field
        label={t('plans.comment')}
        placeholder={t(planner ? 'plans.toPlanner' : 'plans.toLog')}
        rows={1}
        value={text}
        onChange={setText}
      />
    </Form>
  );
}
