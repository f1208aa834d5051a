import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Checkbox, Field, Select } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Isolated } from '#renderer/ui/marks.tsx';
import { limits } from '#shared/limits.ts';
import type { ProposedRule } from '#shared/operations/upkeep/harvest.ts';
import styles from './harvest.module.css';

interface Props {
  /** As they were when the dialog opened, which is what the owner decides on. */
  rules: ProposedRule[];
  onDone: () => void;
}

function Statements({ rules }: Pick<Props, 'rules'>): ReactNode {
  const { t } = useTranslation();
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, by key too
    <ul className={styles.statements} aria-label={t('loom.types.rule')} tabIndex={0}>
      {rules.map(({ id, title, verification, always, paths = [], confidential }) => (
        <li key={id}>
          <Isolated>{title}</Isolated>
          {verification && <small>{verification}</small>}
          {confidential && <small>{t('cards.confidential')}</small>}
          {always && <small>{t('cards.field.always')}</small>}
          {paths.length > 0 && <small>{`${t('cards.field.paths')}: ${paths.join(', ')}`}</small>}
        </li>
      ))}
    </ul>
  );
}

export function AcceptRules({ rules, onDone }: Props): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const procedures =
    useRead('node.list', { type: 'procedure', status: 'active', limit: limits.pageItems }).data?.items ?? [];
  const [verification, setVerification] = useState('');
  const [procedure, setProcedure] = useState('');
  const [always, setAlways] = useState(false);
  const unverified = rules.filter((rule) => !rule.verification?.trim()).length;

  async function accept(): Promise<void> {
    await call('rule.accept', {
      ids: rules.map(({ id }) => id),
      versions: Object.fromEntries(rules.map(({ id, version }) => [id, version])),
      verification: verification || undefined,
      procedure: procedure || undefined,
      always: always || undefined,
    });
    close();
    onDone();
  }

  return (
    <Dialog
      title={t('harvest.accepting', { count: rules.length })}
      description={t('harvest.reach')}
      size="large"
    >
      <Form
        submitLabel={t('harvest.accept')}
        onSubmit={accept}
        secondary={<CloseButton />}
        focusesSubmit={unverified === 0}
      >
        <Statements rules={rules} />
        {unverified > 0 && (
          <Field
            label={t('cards.field.verification')}
            description={t('harvest.forUnverified', { count: unverified })}
            isRequired
            autoFocus
            value={verification}
            onChange={setVerification}
          />
        )}
        <Select
          label={t('harvest.procedure')}
          value={procedure}
          options={[
            { value: '', label: '—' },
            ...procedures.map(({ id, title }) => ({ value: id, label: title })),
          ]}
          onChange={setProcedure}
        />
        <Checkbox isSelected={always} onChange={setAlways}>
          {t('harvest.always')}
        </Checkbox>
      </Form>
    </Dialog>
  );
}

export function RejectRules({ rules, onDone }: Props): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();

  async function reject(): Promise<void> {
    await call('rule.reject', { ids: rules.map(({ id }) => id) });
    close();
    onDone();
  }

  return (
    <Dialog
      title={t('harvest.rejecting', { count: rules.length })}
      description={t('harvest.rejectingText')}
      size="large"
    >
      <Form submitLabel={t('harvest.reject')} onSubmit={reject} secondary={<CloseButton />} focusesSubmit>
        <Statements rules={rules} />
      </Form>
    </Dialog>
  );
}
