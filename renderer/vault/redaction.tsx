import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import type { Reply } from '#shared/operations/index.ts';
import { Report } from './report.tsx';
import { ValueField } from './secret-form.tsx';

/** Redacts the value of the secret named, or a string that it asks for. */
export function RedactDialog({ name }: { name?: string }): ReactNode {
  const { t } = useTranslation();
  const [value, setValue] = useState('');
  const [done, setDone] = useState<Reply<'vault.redact'>>();
  const redact = async (): Promise<void> =>
    setDone(await (name ? call('secret.redact', { name }) : call('vault.redact', { value })));

  return (
    <Dialog
      title={name ? t('vault.redact.titleOf', { name }) : t('vault.redact.title')}
      description={t('vault.redact.text')}
    >
      {done ? (
        <Report warnings={[...done.warnings, t('vault.redact.stillKnown')]}>
          {t('vault.redact.done', { count: done.places })} {done.nodes.join(', ')}
        </Report>
      ) : (
        <Form submitLabel={t('vault.redact.submit')} onSubmit={redact} secondary={<CloseButton />}>
          {!name && (
            <ValueField label={t('vault.redact.value')} value={value} onChange={setValue} autoFocus />
          )}
        </Form>
      )}
    </Dialog>
  );
}
