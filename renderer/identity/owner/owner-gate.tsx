import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { callWithoutSignIn, signIn } from '#renderer/transport/call.ts';
import { useObservable } from '#renderer/transport/observable.ts';
import { isInBrowser } from '#renderer/transport/transport.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Dialog } from '#renderer/ui/dialog.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { ForgottenPin, RecoverLoom } from '#renderer/vault/succession/recovery.tsx';
import { FirstRun, type FirstRunStep } from './first-run.tsx';
import { PinField } from './pin-fields.tsx';
import { useStatus, type Status } from './status.ts';
import { Welcome } from './welcome.tsx';

function SignInForm({ secondary }: { secondary?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const [pin, setPin] = useState('');

  async function submit(): Promise<void> {
    const { token } = await callWithoutSignIn('owner.login', { pin }).finally(() => setPin(''));
    signIn.set({ phase: 'in', token });
  }

  return (
    <Form submitLabel={t('owner.signIn')} onSubmit={submit} secondary={secondary}>
      <PinField value={pin} onChange={setPin} autoFocus />
    </Form>
  );
}

interface Props {
  steps: FirstRunStep[];
  children: (status: Status) => ReactNode;
}

export function OwnerGate({ steps, children }: Props): ReactNode {
  const { t } = useTranslation();
  const { phase } = useObservable(signIn);
  const status = useStatus(phase === 'out');
  // The first run goes on after its first step has named the owner.
  const [inFirstRun, setInFirstRun] = useState(false);
  if (!inFirstRun && phase === 'out' && status.data && status.data.owner === undefined) setInFirstRun(true);
  const [detour, setDetour] = useState<'recover' | 'forgot'>();
  const leaveDetour = (): void => setDetour(undefined);
  const enter = (): void => {
    leaveDetour();
    setInFirstRun(false);
  };

  function content(known: Status): ReactNode {
    const { owner, waiting, demoPin, isDemo } = known;
    if (detour === 'recover') return <RecoverLoom onDone={enter} onBack={leaveDetour} />;
    if (detour === 'forgot') return <ForgottenPin onDone={enter} onBack={leaveDetour} />;
    if (isInBrowser && owner === undefined)
      return (
        <Welcome title={t('owner.welcome')} text={t('owner.pitch')}>
          <p>{t('owner.setUpAtMachine')}</p>
          <ExactText>telar init --owner NAME</ExactText>
        </Welcome>
      );
    // An owner who was named at a terminal meanwhile signs in, and then goes on with the later steps.
    if (inFirstRun && (owner === undefined || phase !== 'out'))
      return <FirstRun steps={steps} onDone={enter} onRecover={() => setDetour('recover')} />;
    if (phase !== 'out') return children(known);
    if (isDemo || demoPin !== undefined)
      return (
        <Welcome
          title={t('owner.demoTitle')}
          text={demoPin ? t('owner.demoSignIn', { pin: demoPin }) : t('owner.demoInBrowser')}
        >
          <SignInForm />
        </Welcome>
      );
    const text = waiting > 0 ? t('owner.waiting', { count: waiting }) : t('owner.agentsGoOn');
    return (
      <Welcome title={owner ? t('owner.welcomeBack', { name: owner }) : t('owner.welcome')} text={text}>
        <SignInForm
          secondary={
            <Button variant="quiet" onPress={() => setDetour('forgot')}>
              {t('succession.forgotPin')}
            </Button>
          }
        />
      </Welcome>
    );
  }

  return (
    <>
      <Loaded query={status}>{content}</Loaded>
      {phase === 'lapsed' && (
        <Dialog title={t('owner.again')} description={t('owner.againWhy')}>
          <SignInForm />
        </Dialog>
      )}
    </>
  );
}
