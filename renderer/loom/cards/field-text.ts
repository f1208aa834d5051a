import { useTranslation } from 'react-i18next';
import { useDay } from '#renderer/ui/time.tsx';
import type { Card } from '#shared/cards.ts';

export const dayFields = new Set<string>(['notBefore', 'due']);

export function entriesOf(value: Card[keyof Card]): string[] {
  if (value === undefined || value === false || value === '') return [];
  return value === true ? ['✓'] : [value].flat().map(String);
}

/** The entries of a card's field, with a date or an environment in the window's language. */
export function useFieldText(): (card: Partial<Card>, field: keyof Card) => string[] {
  const { t } = useTranslation();
  const day = useDay();
  return (card, field) => {
    if (field === 'environment' && card.environment) return [t(`cards.environment.${card.environment}`)];
    return entriesOf(card[field]).map(dayFields.has(field) ? day : String);
  };
}
