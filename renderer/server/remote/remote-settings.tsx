import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Setting, Settings } from '#renderer/ui/setting.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { useRelativeTime } from '#renderer/ui/time.tsx';
import type { Remote } from '#shared/operations/server/remote.ts';
import { QrCode } from './qr-code.tsx';

function AddressDialog({ saved }: { saved: string }): ReactNode {
  const { t } = useTranslation();
  const [url, setUrl] = useState(saved);
  const close = useCloseDialog();
  return (
    <Dialog title={t('remote.title')} description={t('remote.hint')}>
      <Form
        submitLabel={t('remote.save')}
        onSubmit={() => call('remote.set', { url }).then(close)}
        secondary={<CloseButton />}
      >
        <Field
          label={t('remote.address')}
          placeholder="https://desk.example.ts.net"
          autoFocus
          value={url}
          onChange={setUrl}
        />
      </Form>
    </Dialog>
  );
}

function SignIn({ id, device, startedAt, expiresAt }: Remote['signIns'][number]): ReactNode {
  const { t } = useTranslation();
  const relative = useRelativeTime();
  const end = useWrite('remote.end');
  // A browser names its system in the first brackets.
  const system = /\(([^)]+)\)/.exec(device)?.[1] ?? device;
  return (
    <Setting
      title={system || t('remote.unknownDevice')}
      text={t('remote.signedIn', { started: relative(startedAt), expires: relative(expiresAt) })}
    >
      <Button onPress={() => end.mutate({ id })}>{t('remote.end')}</Button>
    </Setting>
  );
}

export function RemoteSettings(): ReactNode {
  const { t } = useTranslation();
  const set = useWrite('remote.set');
  return (
    <Loaded query={useRead('remote.get', {})}>
      {({ url, port, problem, problemWording, signIns }) => (
        <Settings>
          <Setting
            title={t('remote.address')}
            text={
              problem
                ? worded(problem, problemWording)
                : url
                  ? t('remote.forward', { url, port: String(port) })
                  : t('remote.off')
            }
          >
            <Button onPress={() => showDialog(<AddressDialog saved={url ?? ''} />)}>
              {t(url ? 'remote.change' : 'remote.turnOn')}…
            </Button>
            {url && <Button onPress={() => set.mutate({ url: null })}>{t('remote.turnOff')}</Button>}
          </Setting>
          {url && (
            <Setting title={t('remote.scan')} text={t('remote.hint')}>
              <QrCode text={url} label={t('remote.code')} />
            </Setting>
          )}
          {signIns.map((signIn) => (
            <SignIn key={signIn.id} {...signIn} />
          ))}
        </Settings>
      )}
    </Loaded>
  );
}
