import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { saveOrReplace } from '#renderer/ui/replacing.ts';
import type { Reply } from '#shared/operations/index.ts';
import { Report } from './report.tsx';
import { ResourceSelect } from './resource-select.tsx';
import styles from './vault.module.css';

interface ValueProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
}

/** A password input would drop the line breaks of a pasted key, so this is a text area that shows dots. */
export function ValueField(props: ValueProps): ReactNode {
  return (
    <div className={styles.concealed}>
      <Field {...props} rows={2} isRequired spellCheck="false" />
    </div>
  );
}

/** Adds a secret, or rotates the one named. */
export function SecretDialog({ rotating }: { rotating?: string }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [name, setName] = useState(rotating ?? '');
  const [value, setValue] = useState('');
  const [resource, setResource] = useState('');
  const [stored, setStored] = useState<Reply<'secret.put'>>();

  async function store(): Promise<void> {
    // A token that is copied from a page or a terminal often brings a line break along.
    const pasted = value.replace(/^([^\n]*)\n+$/, '$1');
    const secret = { name: name.trim(), value: pasted, resource: resource || undefined };
    const reply = rotating
      ? await call('secret.put', secret)
      : await saveOrReplace((onlyNew) => call('secret.put', { ...secret, onlyNew }), {
          title: t('vault.replacing', { name: secret.name }),
          text: t('vault.replacingText'),
          yes: t('ui.replace'),
        });
    if (!reply) return;
    if (reply.warnings.length > 0) setStored(reply);
    else close();
  }

  return (
    <Dialog
      title={rotating ? t('vault.rotateTitle', { name: rotating }) : t('vault.add')}
      description={t(rotating ? 'vault.rotateText' : 'vault.addText')}
    >
      {stored ? (
        <Report warnings={warningsOf(stored)}>
          {t('vault.stored', { name: stored.name, version: stored.version })}
        </Report>
      ) : (
        <Form submitLabel={t('vault.store')} onSubmit={store} secondary={<CloseButton />}>
          {!rotating && (
            <Field
              label={t('vault.name')}
              placeholder="DEPLOY_TOKEN"
              value={name}
              onChange={setName}
              isRequired
              autoFocus
            />
          )}
          <ValueField
            label={t('vault.value')}
            value={value}
            onChange={setValue}
            autoFocus={Boolean(rotating)}
          />
          <ResourceSelect value={resource} onChange={setResource} />
        </Form>
      )}
    </Dialog>
  );
}
