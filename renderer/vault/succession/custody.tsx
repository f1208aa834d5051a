import { Archive, FileKey, KeyRound, RectangleEllipsis, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NewPinFields, PinField } from '#renderer/identity/owner/pin-fields.tsx';
import { call, callWithPin } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Page, Section } from '#renderer/ui/layout.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { Callout, Loaded } from '#renderer/ui/states.tsx';
import { showWhenOpen } from '#renderer/vault/opening.tsx';
import { Report } from '#renderer/vault/report.tsx';
import { ValueField } from '#renderer/vault/secret-form.tsx';
import type { Reply } from '#shared/operations/index.ts';
import type { VaultStatus } from '#shared/operations/vault/secrets.ts';
import { SuccessionDialog } from './choice.tsx';
import { MissingLocalSecret } from './missing-secret.tsx';

function ChangePinDialog(): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [pin, setPin] = useState('');
  const [newPin, setNewPin] = useState('');
  return (
    <Dialog title={t('succession.changePin')} description={t('succession.changePinText')}>
      <Form
        submitLabel={t('succession.changePin')}
        onSubmit={() => callWithPin('owner.changePin', { pin, newPin }).then(close)}
        secondary={<CloseButton />}
      >
        <PinField value={pin} onChange={setPin} autoFocus />
        <NewPinFields value={newPin} onChange={setNewPin} />
      </Form>
    </Dialog>
  );
}

function ReclaimDialog(): ReactNode {
  const { t } = useTranslation();
  const [proof, setProof] = useState('');
  const [done, setDone] = useState<Reply<'vault.reclaim'>>();
  return (
    <Dialog title={t('succession.reclaim')}>
      {done ? (
        <Report warnings={warningsOf(done)}>
          {t('succession.reclaimed', { count: done.reclaimed.length })}
        </Report>
      ) : (
        <Form
          submitLabel={t('succession.reclaim')}
          onSubmit={() => call('vault.reclaim', { proof }).then(setDone)}
          secondary={<CloseButton />}
        >
          <ValueField label={t('succession.proof')} value={proof} onChange={setProof} autoFocus />
        </Form>
      )}
    </Dialog>
  );
}

function Heirs({ succession }: Pick<VaultStatus, 'succession'>): ReactNode {
  const { t } = useTranslation();
  const choose = (
    <Button onPress={() => showDialog(<SuccessionDialog inForce={succession} />)}>
      {t(succession ? 'succession.chooseAgain' : 'succession.choose')}
    </Button>
  );
  return (
    <Callout tone={succession ? 'neutral' : 'attention'} icon={Users} action={choose}>
      {succession
        ? t(`succession.kinds.${succession.kind}.inForce`, { ...succession, at: new Date(succession.at) })
        : t('succession.notChosenText')}
    </Callout>
  );
}

/** Who can open the vault, now and when its owner cannot. */
export function Custody(): ReactNode {
  const { t } = useTranslation();
  const changePin = (
    <Button onPress={() => showDialog(<ChangePinDialog />)}>{t('succession.changePin')}</Button>
  );
  const reclaim = <Button onPress={() => showWhenOpen(<ReclaimDialog />)}>{t('succession.reclaim')}</Button>;
  return (
    <Loaded query={useRead('vault.status', {})}>
      {({ succession, localSecret, localSecretMissing, setAside }) => (
        <Page label={t('vault.views.custody')}>
          {setAside > 0 && (
            <Callout tone="attention" icon={Archive} action={reclaim}>
              {t('succession.setAside', { count: setAside })}
            </Callout>
          )}
          <Section title={t('succession.title')}>
            <Heirs succession={succession} />
          </Section>
          <Section title={t('owner.pin')}>
            <Callout tone="neutral" icon={RectangleEllipsis} action={changePin}>
              {t('succession.pinText')}
            </Callout>
          </Section>
          <Section title={t('succession.localSecret')}>
            {localSecretMissing ? (
              <MissingLocalSecret />
            ) : (
              <Callout
                tone={localSecret === 'file' ? 'attention' : 'neutral'}
                icon={localSecret === 'file' ? FileKey : KeyRound}
              >
                {t(`succession.keptIn.${localSecret ?? 'unmade'}`)}
              </Callout>
            )}
          </Section>
        </Page>
      )}
    </Loaded>
  );
}
