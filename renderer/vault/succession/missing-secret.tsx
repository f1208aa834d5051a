import { FileKey } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NewPinFields } from '#renderer/identity/owner/pin-fields.tsx';
import { callWithoutSignIn, signIn } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import { splitPrinted } from '#shared/printed-keys.ts';
import { KeysField } from './recovery.tsx';

function RecoverVaultDialog(): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [typed, setTyped] = useState('');
  const [pin, setPin] = useState('');

  async function recover(): Promise<void> {
    const { token } = await callWithoutSignIn('owner.recover', { keys: splitPrinted(typed), pin });
    signIn.set({ phase: 'in', token });
    close();
  }

  return (
    <Dialog title={t('succession.useKey')} description={t('succession.useKeyText')}>
      <Form submitLabel={t('succession.recover')} onSubmit={recover} secondary={<CloseButton />}>
        <KeysField value={typed} onChange={setTyped} />
        <NewPinFields value={pin} onChange={setPin} />
      </Form>
    </Dialog>
  );
}

/** As after a restore on a new machine: the PIN signs in, but does not open the vault. */
export function MissingLocalSecret(): ReactNode {
  const { t } = useTranslation();
  const { localSecretMissing, succession } = useRead('vault.status', {}).data ?? {};
  if (!localSecretMissing) return null;
  const hasKey = succession !== undefined && succession.kind !== 'none';
  const useKey = <Button onPress={() => showDialog(<RecoverVaultDialog />)}>{t('succession.useKey')}</Button>;
  return (
    <Callout tone="attention" icon={FileKey} action={hasKey && useKey}>
      {t('succession.secretMissing')}
    </Callout>
  );
}
