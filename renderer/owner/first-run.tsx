import { useState, type ComponentType, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { callWithoutSignIn, signIn } from '#renderer/transport/call.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import type { Label } from '#renderer/ui/translated.ts';
import { shortestPin } from '#shared/limits.ts';
import styles from './owner.module.css';
import { Welcome } from './welcome.tsx';

export interface StepProps {
  onDone: () => void;
  /** The button that leaves without doing the step. */
  leave: ReactNode;
}

export interface FirstRunStep {
  name: Label;
  title: Label;
  text: Label;
  View: ComponentType<StepProps>;
}

function OwnerForm({ onDone }: StepProps): ReactNode {
  const { t } = useTranslation();
  const [name, setName] = useState('');
  const [pin, setPin] = useState('');

  async function create(): Promise<void> {
    const { token } = await callWithoutSignIn('owner.init', { name, pin });
    signIn.set({ phase: 'in', token });
    onDone();
  }

  const pinRule = t('owner.pinRule', { shortest: shortestPin });
  return (
    <Form submitLabel={t('owner.continue')} onSubmit={create}>
      <Field label={t('owner.name')} value={name} onChange={setName} isRequired autoFocus />
      <Field
        label={t('owner.pin')}
        description={t('owner.pinUse')}
        placeholder={pinRule}
        type="password"
        value={pin}
        onChange={setPin}
        validate={(typed) => (typed.length < shortestPin ? pinRule : undefined)}
      />
      <Field
        label={t('owner.pinAgain')}
        type="password"
        validate={(typed) => (typed === pin ? undefined : t('owner.pinsDiffer'))}
      />
    </Form>
  );
}

const ownerStep: FirstRunStep = {
  name: 'owner.step',
  title: 'owner.welcome',
  text: 'owner.pitch',
  View: OwnerForm,
};

export function FirstRun({ steps, onDone }: { steps: FirstRunStep[]; onDone: () => void }): ReactNode {
  const { t } = useTranslation();
  const [position, setPosition] = useState(signIn.get().phase === 'out' ? 0 : 1);
  const all = [ownerStep, ...steps];
  const { title, text, View } = all[position] ?? ownerStep;
  const advance = (): void => (position + 1 < all.length ? setPosition(position + 1) : onDone());

  const progress = (
    <ol className={styles.steps}>
      {all.map(({ name }, index) => (
        <li key={name} aria-current={index === position && 'step'} data-reached={index <= position}>
          {t(name)}
        </li>
      ))}
    </ol>
  );
  return (
    <Welcome title={t(title)} text={t(text)} steps={progress}>
      <View
        onDone={advance}
        leave={
          <Button variant="quiet" onPress={advance}>
            {t('owner.skip')}
          </Button>
        }
      />
    </Welcome>
  );
}
