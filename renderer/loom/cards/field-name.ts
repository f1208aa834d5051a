import { useTranslation } from 'react-i18next';
import type { Card } from '#shared/cards.ts';

export function useFieldName(): (field: keyof Card) => string {
  const { t } = useTranslation();
  return (field) => (field === 'title' || field === 'body' ? t(`cards.${field}`) : t(`cards.field.${field}`));
}
