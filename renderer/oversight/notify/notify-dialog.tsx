import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Setting } from '#renderer/ui/setting.tsx';
import { Loaded } from '#renderer/ui/states.tsx';

function NotifyForm({ saved }: { saved: string }): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string>();
  const close = useCloseDialog();
  const command = typed ?? saved;
  return (
    <Form
      submitLabel={t('notify.save')}
      onSubmit={() => call('notify.set', { command }).then(close)}
      secondary={<CloseButton />}
    >
      <Field
        label={t('notify.command')}
        description={t('notify.variables')}
        placeholder='notify-send Telar "$TELAR_MESSAGE"'
        optional
        autoFocus
        value={command}
        onChange={setTyped}
      />
    </Form>
  );
}

function NotifyDialog(): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('notify.title')} description={t('notify.text')}>
      <Loaded query={useRead('notify.get', {})}>
        {({ command = '' }) => <NotifyForm saved={command} />}
      </Loaded>
    </Dialog>
  );
}

export function NotifySetting(): ReactNode {
  const { t } = useTranslation();
  const command = useRead('notify.get', {}).data?.command;
  return (
    <Setting title={t('notify.title')} text={command ? <code>{command}</code> : t('notify.text')}>
      <Button onPress={() => showDialog(<NotifyDialog />)}>{t('notify.edit')}…</Button>
    </Setting>
  );
}
