import { NumberParser } from '@internationalized/number';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Field } from './fields.tsx';

/** NaN unless its marks are where the language puts them: in Spanish, `12.50` is a slip, and not 1250. */
function numberIn(text: string, language: string): number {
  const value = new NumberParser(language).parse(text);
  const parts = new Intl.NumberFormat(language, {
    useGrouping: 'always',
    minimumFractionDigits: 1,
  }).formatToParts(Math.trunc(value));
  const point = parts.find(({ type }) => type === 'decimal')?.value ?? '.';
  const beforePoint = (spelt: string): string => spelt.split(point)[0] ?? '';
  const typed = beforePoint(text);
  const isWellGrouped =
    /^\d*$/.test(typed) || typed === beforePoint(parts.map((part) => part.value).join(''));
  return isWellGrouped ? value : Number.NaN;
}

interface Props {
  label: string;
  optional?: boolean;
  /** What it shows until something is typed. Null stands for an empty field. */
  initial: number | null;
  onChange: (value: number | null) => void;
}

/** Reads and shows a number as the window's language writes it. */
export function NumberField({ initial, onChange, ...field }: Props): ReactNode {
  const {
    t,
    i18n: { language },
  } = useTranslation();
  const [typed, setTyped] = useState<string>();
  const read = (text: string): number | null => (text.trim() === '' ? null : numberIn(text.trim(), language));
  return (
    <Field
      {...field}
      inputMode="decimal"
      value={
        typed ?? initial?.toLocaleString(language, { maximumFractionDigits: 20, useGrouping: false }) ?? ''
      }
      validate={(text) => (Number.isNaN(read(text)) ? t('ui.notNumber', { example: 1234.5 }) : undefined)}
      onChange={(text) => {
        setTyped(text);
        onChange(read(text));
      }}
    />
  );
}
