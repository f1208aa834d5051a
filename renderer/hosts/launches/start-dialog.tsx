import { Network, Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { LoomNode } from '#shared/cards.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import type { LaunchRole } from '#shared/vocabulary.ts';
import { useHostFields } from './host-fields.tsx';
import { showAgent, showPlan } from './places.ts';

interface Props {
  work: LoomNode;
  as: LaunchRole;
  /** The launch whose place it takes, which is stopped first. */
  replaces?: Launch;
}

export function StartDialog({ work, as: role, replaces }: Props): ReactNode {
  const { t } = useTranslation();
  const navigation = useNavigation();
  const close = useCloseDialog();
  const { fields, settle } = useHostFields(work.project, replaces?.host);
  const [words, setWords] = useState('');

  async function start(): Promise<void> {
    if (!settle) return;
    const choice = await settle();
    if (replaces) await call('launch.stop', { id: replaces.id });
    await call('launch.start', { ...choice, work: work.id, role, prompt: words.trim() || undefined });
    close();
    (role === 'planner' ? showPlan : showAgent)(navigation, work.id);
  }

  return (
    <Dialog
      title={t(replaces ? 'launches.retry' : `launches.start.${role}`)}
      description={inOrder(`${work.id} · ${work.title}`)}
    >
      <Form
        submitLabel={t('launches.submit')}
        onSubmit={start}
        isDisabled={!settle}
        secondary={<CloseButton />}
      >
        <p>{t(replaces ? 'launches.retryText' : `launches.charge.${role}`)}</p>
        {fields}
        <Field label={t('launches.words')} optional autoFocus rows={2} value={words} onChange={setWords} />
      </Form>
    </Dialog>
  );
}

/** For work that is ready. */
export function StartButtons({ work }: { work: LoomNode }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Button icon={Play} shortcut="a" onPress={() => showDialog(<StartDialog work={work} as="worker" />)}>
        {t('launches.start.worker')}
      </Button>
      <Button icon={Network} onPress={() => showDialog(<StartDialog work={work} as="planner" />)}>
        {t('launches.start.planner')}
      </Button>
    </>
  );
}
