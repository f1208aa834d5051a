import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Checkbox, Field, Select } from '#renderer/ui/fields.tsx';
import { Columns } from '#renderer/ui/form.tsx';
import { environments, type NodeType } from '#shared/vocabulary.ts';
import { controls, forms, ticked, type Draft, type DraftField } from './draft.ts';
import { en } from './translations.ts';

export function useFieldName(type: NodeType): (field: DraftField) => string {
  const { t } = useTranslation();
  return (field) => {
    if (field === 'title') return t(type === 'rule' ? 'cards.statement' : 'cards.title');
    if (field === 'body') return t(type === 'work' ? 'cards.brief' : 'cards.body');
    return field === 'confidential' ? t('cards.confidential') : t(`cards.field.${field}`);
  };
}

interface Props {
  type: NodeType;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

function Control({ type, field, draft, onChange }: Props & { field: DraftField }): ReactNode {
  const { t } = useTranslation();
  const control = controls[field];
  const bound = {
    label: useFieldName(type)(field),
    value: draft[field],
    onChange: (value: string) => onChange({ ...draft, [field]: value }),
  };
  if (control === 'flag')
    return (
      <Checkbox isSelected={bound.value === ticked} onChange={(isOn) => bound.onChange(isOn ? ticked : '')}>
        {bound.label}
      </Checkbox>
    );
  if (control === 'priority') {
    const priorities = ['0', '1', '2', '3', '4'] as const;
    return (
      <Select
        {...bound}
        options={priorities.map((value) => ({ value, label: t(`queue.priorities.${value}`) }))}
      />
    );
  }
  if (control === 'environment') {
    const options = environments.map((value) => ({ value, label: t(`cards.environment.${value}`) }));
    return <Select {...bound} options={[{ value: '', label: '—' }, ...options]} />;
  }
  return (
    <Field
      {...bound}
      type={control === 'date' ? 'date' : 'text'}
      rows={control === 'text' || control === 'lines' || control === 'steps' ? 2 : undefined}
      placeholder={field in en.hint ? t(`cards.hint.${field as keyof typeof en.hint}`) : undefined}
      isRequired={field === 'title'}
      autoFocus={field === 'title'}
    />
  );
}

/** `below` gives what to show under the row that holds a field. */
export function CardFields({
  below,
  ...props
}: Props & { below?: (field: DraftField) => ReactNode }): ReactNode {
  return forms[props.type].map((row) => (
    <Fragment key={String(row)}>
      <Columns>
        {[row].flat().map((field) => (
          <Control key={field} {...props} field={field} />
        ))}
      </Columns>
      {below && [row].flat().map(below)}
    </Fragment>
  ));
}
