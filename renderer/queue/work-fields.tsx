import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Field, Select } from '#renderer/ui/fields.tsx';
import type { Draft, DraftField } from './draft.ts';
import { priorities } from './priority.tsx';
import styles from './queue.module.css';

export function WorkFields({
  draft,
  onChange,
}: {
  draft: Draft;
  onChange: (draft: Draft) => void;
}): ReactNode {
  const { t } = useTranslation();
  const bind = (field: DraftField): { label: string; value: string; onChange: (value: string) => void } => ({
    label: t(`queue.field.${field}`),
    value: draft[field],
    onChange: (value) => onChange({ ...draft, [field]: value }),
  });
  const options = priorities.map((priority) => ({
    value: String(priority),
    label: t(`queue.priorities.${priority}`),
  }));
  return (
    <>
      <Field {...bind('title')} isRequired autoFocus />
      <Field {...bind('body')} rows={4} placeholder={t('queue.hint.body')} />
      <div className={styles.columns}>
        <Field {...bind('criteria')} rows={2} placeholder={t('queue.hint.criteria')} />
        <Field {...bind('paths')} rows={2} placeholder="src/api/**" />
        <Select {...bind('priority')} options={options} />
        <Field {...bind('labels')} placeholder={t('queue.hint.labels')} />
        <Field {...bind('notBefore')} type="date" />
        <Field {...bind('due')} type="date" />
      </div>
    </>
  );
}
