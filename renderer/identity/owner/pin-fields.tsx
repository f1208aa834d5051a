import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Field } from '#renderer/ui/fields.tsx';
import { shortestPin } from '#shared/limits.ts';

interface Props {
  value: string;
  onChange: (pin: string) => void;
  autoFocus?: boolean;
}

export function PinField(props: Props): ReactNode {
  const { t } = useTranslation();
  return <Field {...props} label={t('owner.pin')} type="password" isRequired />;
}

/** Asks twice, because a mistyped PIN would lock its owner out. */
export function NewPinFields({ label, ...props }: Props & { label?: string }): ReactNode {
  const { t } = useTranslation();
  const pinRule = t('owner.pinRule', { shortest: shortestPin });
  return (
    <>
      <Field
        {...props}
        label={label ?? t('owner.newPin')}
        description={t('owner.pinUse')}
        placeholder={pinRule}
        type="password"
        validate={(typed) => (typed.length < shortestPin ? pinRule : undefined)}
      />
      <Field
        label={t('owner.pinAgain')}
        type="password"
        validate={(typed) => (typed === props.value ? undefined : t('owner.pinsDiffer'))}
      />
    </>
  );
}
