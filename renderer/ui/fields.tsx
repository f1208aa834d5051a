import { Search } from 'lucide-react';
import { useId, useState, type ReactNode, type Ref, type SyntheticEvent } from 'react';
import {
  FieldError,
  Input,
  Label,
  SearchField,
  Text,
  TextArea,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
  type TextFieldProps,
} from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { childrenInOrder, inOrder } from './direction.ts';
import styles from './fields.module.css';

interface FieldProps extends Omit<TextFieldProps, 'children' | 'className'> {
  label: string;
  description?: string;
  placeholder?: string;
  optional?: boolean;
  /** Makes it a text area that starts this many lines high, and grows. */
  rows?: number;
  /** Buttons beside the input. */
  children?: ReactNode;
}

export function Field({
  label,
  description,
  placeholder,
  optional,
  rows,
  children,
  ...props
}: FieldProps): ReactNode {
  const { t } = useTranslation();
  // An error goes at the first correction. If it went with the focus, the buttons below would move from under a click.
  const [refused, setRefused] = useState<string>();
  const control = {
    className: styles.input,
    placeholder,
    onInvalid: ({ currentTarget }: SyntheticEvent<{ value: string }>) => setRefused(currentTarget.value),
    onInput: () => setRefused(undefined),
  };
  const showsError = refused !== undefined && refused === (props.value ?? refused);
  return (
    <TextField {...props} className={styles.field}>
      <Label className={styles.label}>
        {label} {optional && <small>{t('ui.optional')}</small>}
      </Label>
      <div className={styles.controls}>
        {rows === undefined ? (
          <Input {...control} />
        ) : (
          <TextArea {...control} style={{ minHeight: `calc(${rows}lh + 12px)` }} />
        )}
        {children}
      </div>
      {description && (
        <Text slot="description" className={styles.description}>
          {description}
        </Text>
      )}
      {showsError && (
        <FieldError className={styles.error}>
          {/* The browser's own words are in the system's language, which may not be the owner's choice. */}
          {({ validationDetails, defaultChildren }) =>
            validationDetails.valueMissing ? t('ui.fillIn') : defaultChildren
          }
        </FieldError>
      )}
    </TextField>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

interface SelectProps<Value extends string> extends ChoiceProps<Value> {
  /** For a toolbar: the label is spoken and not shown. */
  compact?: boolean;
  isDisabled?: boolean;
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { label, value, options, onChange, compact, isDisabled } = props;
  const id = useId();
  const select = (
    <select
      id={id}
      aria-label={label}
      className={compact ? styles.compact : styles.input}
      value={value}
      disabled={isDisabled}
      onChange={(event) => onChange(event.target.value as Value)}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {inOrder(option.label)}
        </option>
      ))}
    </select>
  );
  if (compact) return select;
  return (
    <div className={styles.field}>
      <label className={styles.label} htmlFor={id}>
        {label}
      </label>
      {select}
    </div>
  );
}

export function Segments<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <ToggleButtonGroup
      aria-label={label}
      className={styles.segments}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([chosen]) => onChange(chosen as Value)}
    >
      {options.map((option) => (
        <ToggleButton key={option.value} id={option.value}>
          {option.label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

interface CheckboxProps {
  isSelected: boolean;
  isDisabled?: boolean;
  onChange: (isSelected: boolean) => void;
  children: ReactNode;
}

export function Checkbox({ isSelected, isDisabled, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input
        type="checkbox"
        checked={isSelected}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{childrenInOrder(children)}</span>
    </label>
  );
}

interface SearchProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  ref?: Ref<HTMLInputElement>;
}

export function SearchBox({ label, value, onChange, ref }: SearchProps): ReactNode {
  return (
    <SearchField aria-label={label} className={styles.search} value={value} onChange={onChange}>
      <Search aria-hidden />
      <Input
        ref={ref}
        placeholder={label}
        onKeyDown={({ key, currentTarget }) => {
          // Leaving the box gives j and k back to the list.
          if (key === 'Enter' || key === 'Escape') currentTarget.blur();
        }}
      />
    </SearchField>
  );
}
