import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { transport } from '#renderer/transport/transport.ts';
import type { PathKind } from '#shared/bridge.ts';
import { Button } from './button.tsx';
import { Field } from './fields.tsx';

interface Props {
  label: string;
  description?: string;
  value: string;
  onChange: (path: string) => void;
  /** One button for each: Linux and Windows have no dialog that takes both a file and a folder. */
  pickers: Partial<Record<PathKind, string>>;
}

export function PathField({ pickers, ...field }: Props): ReactNode {
  const { t } = useTranslation();
  const { pickPath } = transport;
  const validate = (path: string): string | undefined =>
    /^(~?([\\/]|$)|[a-z]:[\\/])/i.test(path.trim()) ? undefined : t('ui.wholePath');
  return (
    <Field {...field} isRequired autoFocus validate={validate}>
      {pickPath &&
        Object.entries(pickers).map(([kind, label]) => (
          <Button
            key={kind}
            onPress={() => void pickPath(kind as PathKind).then((path) => path && field.onChange(path))}
          >
            {label}
          </Button>
        ))}
    </Field>
  );
}
