import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NewPinFields } from '#renderer/identity/owner/pin-fields.tsx';
import { Welcome } from '#renderer/identity/owner/welcome.tsx';
import { callWithoutSignIn, signIn } from '#renderer/transport/call.ts';
import { isInBrowser } from '#renderer/transport/transport.ts';
import { Button } from '#renderer/ui/button.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Checkbox, Field, Segments } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Inline } from '#renderer/ui/layout.tsx';
import { PathField } from '#renderer/ui/path-field.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import { splitPrinted } from '#shared/printed-keys.ts';

interface Props {
  onDone: () => void;
  onBack: () => void;
}

export function KeysField(props: { value: string; onChange: (typed: string) => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <Field
      {...props}
      label={t('succession.keys')}
      description={t('succession.keysHint')}
      placeholder="TELAR-…"
      rows={3}
      spellCheck="false"
      isRequired
    />
  );
}

function BackButton({ onPress }: { onPress: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <Button variant="quiet" onPress={onPress}>
      {t('succession.back')}
    </Button>
  );
}

/** For a machine with no loom: a backup, and the key or the shares that were made for it. */
export function RecoverLoom({ onDone, onBack }: Props): ReactNode {
  const { t } = useTranslation();
  const [path, setPath] = useState('');
  const [typed, setTyped] = useState('');
  const [pin, setPin] = useState('');

  async function recover(): Promise<void> {
    const keys = splitPrinted(typed);
    await callWithoutSignIn('backup.inherit', { path: path.trim(), keys });
    const { token } = await callWithoutSignIn('owner.recover', { keys, pin });
    signIn.set({ phase: 'in', token });
    onDone();
  }

  return (
    <Welcome title={t('succession.recoverLoom')} text={t('succession.recoverLoomText')}>
      <Form
        submitLabel={t('succession.recover')}
        onSubmit={recover}
        secondary={<BackButton onPress={onBack} />}
      >
        <PathField
          label={t('succession.backup')}
          value={path}
          onChange={setPath}
          pickers={{ file: t('vault.import.choose') }}
        />
        <KeysField value={typed} onChange={setTyped} />
        <NewPinFields value={pin} onChange={setPin} />
      </Form>
    </Welcome>
  );
}

const ways = ['recover', 'reset'] as const;

export function ForgottenPin({ onDone, onBack }: Props): ReactNode {
  const { t } = useTranslation();
  const [way, setWay] = useState<(typeof ways)[number]>('recover');
  const [typed, setTyped] = useState('');
  const [pin, setPin] = useState('');
  const [understands, setUnderstands] = useState(false);

  // Any user of the machine can reach the page in a browser, and a reset asks for no proof.
  const isOutOfReach = way === 'reset' && isInBrowser;

  async function replace(): Promise<void> {
    const { token } = await (way === 'recover'
      ? callWithoutSignIn('owner.recover', { keys: splitPrinted(typed), pin })
      : callWithoutSignIn('owner.resetPin', { pin }));
    signIn.set({ phase: 'in', token });
    onDone();
  }

  return (
    <Welcome title={t('succession.newPin')} text={t('succession.newPinText')}>
      <Form
        submitLabel={t(`succession.${way}`)}
        onSubmit={replace}
        isDisabled={way === 'reset' && !understands}
        secondary={<BackButton onPress={onBack} />}
      >
        <Inline>
          <Segments
            label={t('succession.newPin')}
            value={way}
            options={ways.map((value) => ({ value, label: t(`succession.ways.${value}`) }))}
            onChange={setWay}
          />
        </Inline>
        {way === 'recover' ? (
          <KeysField value={typed} onChange={setTyped} />
        ) : isOutOfReach ? (
          <>
            <p>{t('succession.resetAtMachine')}</p>
            <ExactText>telar pin reset</ExactText>
            <p>{t('succession.resetText')}</p>
          </>
        ) : (
          <Callout tone="attention" icon={TriangleAlert}>
            <p>{t('succession.resetText')}</p>
            <Checkbox isSelected={understands} onChange={setUnderstands}>
              {t('succession.understand')}
            </Checkbox>
          </Callout>
        )}{' '}
        {!isOutOfReach && <NewPinFields value={pin} onChange={setPin} />}
      </Form>
    </Welcome>
  );
}
