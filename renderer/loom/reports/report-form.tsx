import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { detailFields } from '#renderer/loom/cards/card-view.tsx';
import { forms } from '#renderer/loom/cards/draft.ts';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Checkbox, Field, Select } from '#renderer/ui/fields.tsx';
import { Columns, Form } from '#renderer/ui/form.tsx';
import { Section } from '#renderer/ui/layout.tsx';
import { saveOrReplace } from '#renderer/ui/replacing.ts';
import type { Report, ReportColumn, ReportFilter } from '#shared/operations/loom/reports.ts';
import { nodeColumns, periods, reportRelations } from '#shared/reports.ts';
import { environments, nodeStatuses, nodeTypes } from '#shared/vocabulary.ts';
import { useColumnName } from './column-names.ts';
import styles from './reports.module.css';
import { en } from './translations.ts';

type Criterion = Exclude<keyof ReportFilter, 'columns' | 'project'>;

/** Those that the chosen type has, and any other that is ticked already. */
function columnsOffered({ type, columns = [] }: ReportFilter): ReportColumn[] {
  const own = new Set<string>(type === undefined ? [] : forms[type].flat());
  if (type === 'work') own.add('result').add('verification');
  const ofCard = detailFields.filter((field) => own.has(field) || columns.includes(field));
  return ['title', 'body', ...ofCard, ...nodeColumns.filter((column) => column !== 'id')];
}

export function ReportForm({
  report,
  onSaved,
}: {
  report?: Report;
  onSaved: (name: string) => void;
}): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const nameOf = useColumnName();
  const [name, setName] = useState(report?.name ?? '');
  const [filter, setFilter] = useState<ReportFilter>({
    columns: ['type', 'status', 'title'],
    ...report?.filter,
  });
  const { columns = [] } = filter;

  const bind = (
    criterion: Criterion,
  ): { label: string; value: string; onChange: (value: string) => void } => ({
    label: t(`reports.criterion.${criterion}`),
    value: filter[criterion] ?? '',
    onChange: (value) => setFilter({ ...filter, [criterion]: value || undefined }),
  });
  const choice = <Value extends string>(
    criterion: Criterion,
    values: readonly Value[],
    label: (value: Value) => string,
  ): ReactNode => (
    <Select
      {...bind(criterion)}
      options={[{ value: '', label: '—' }, ...values.map((value) => ({ value, label: label(value) }))]}
    />
  );
  const show = (column: ReportColumn, isShown: boolean): void =>
    setFilter({
      ...filter,
      columns: isShown ? [...columns, column] : columns.filter((each) => each !== column),
    });

  async function save(): Promise<void> {
    // The report that is being edited is meant to be replaced, and a built-in one cannot be.
    const mayAsk = name !== report?.name && !Object.hasOwn(en.builtIn, name);
    const saved = await saveOrReplace(
      (onlyNew) =>
        call('report.save', {
          name,
          ...filter,
          node: filter.related && filter.node,
          onlyNew: onlyNew && mayAsk,
        }),
      { title: t('reports.replacing', { name }), text: t('reports.replacingText'), yes: t('ui.replace') },
    );
    if (!saved) return;
    close();
    onSaved(saved.name);
  }

  return (
    <Dialog title={t(report ? 'reports.edit' : 'reports.new')} description={t('reports.live')} size="large">
      <Form
        submitLabel={t('cards.save')}
        onSubmit={save}
        isDisabled={columns.length === 0}
        secondary={<CloseButton />}
      >
        <Field label={t('reports.name')} isRequired autoFocus value={name} onChange={setName} />
        <Columns>
          {choice('type', nodeTypes, (type) => t(`cards.type.${type}`))}
          {choice('status', nodeStatuses, (status) => t(`cards.status.${status}`))}
          {choice('environment', environments, (environment) => t(`cards.environment.${environment}`))}
        </Columns>
        <Columns>
          <Field {...bind('words')} />
          <Field {...bind('label')} />
          <Field {...bind('topic')} />
        </Columns>
        <Columns>
          {choice('closed', periods, (period) => t(`reports.period.${period}`))}
          {choice('updated', periods, (period) => t(`reports.period.${period}`))}
          {choice('related', reportRelations, (relation) => t(`reports.related.${relation}`))}
        </Columns>
        {filter.related && (
          <Field {...bind('node')} placeholder="resource-1" description={t('reports.nodeHint')} optional />
        )}
        <Section title={t('reports.columns')}>
          <div className={styles.columns}>
            {columnsOffered(filter).map((column) => (
              <Checkbox
                key={column}
                isSelected={columns.includes(column)}
                onChange={(isShown) => show(column, isShown)}
              >
                {nameOf(column)}
              </Checkbox>
            ))}
          </div>
        </Section>
      </Form>
    </Dialog>
  );
}
