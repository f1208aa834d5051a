import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Fact, Facts, Inline, Spacer, Stack, Title } from '#renderer/ui/layout.tsx';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { useDay } from '#renderer/ui/time.tsx';
import type { Card, WorkState } from '#shared/cards.ts';
import { en } from './translations.ts';
import { wordedCard } from './worded-card.ts';

type Detail = keyof typeof en.field;

export const detailFields = Object.keys(en.field) as Detail[];
/** A program reads these, so they are shown to the byte. */
export const literalFields = new Set<keyof Card>(['paths', 'hosts', 'match', 'safe', 'secrets', 'check']);

export const dayFields = new Set<string>(['notBefore', 'due']);

function Value({ field, value }: { field: Detail; value: NonNullable<Card[Detail]> }): ReactNode {
  const day = useDay();
  if (typeof value === 'boolean') return '✓';
  if (dayFields.has(field)) return day(String(value));
  const lines = [value].flat().map(String);
  if (field === 'steps')
    return <Markdown>{lines.map((step) => `1. ${step.replaceAll('\n', '\n   ')}`).join('\n')}</Markdown>;
  return lines.map((line, index) => (
    <div key={index}>
      {literalFields.has(field) ? <ExactText>{line}</ExactText> : <Markdown>{line}</Markdown>}
    </div>
  ));
}

/** Everything that a card of any type says under its title. */
export function CardContent({ card: stored }: { card: Card & Pick<WorkState, 'resultWording'> }): ReactNode {
  const { t } = useTranslation();
  const card = wordedCard(stored, stored.resultWording);
  return (
    <Stack>
      {card.body && <Markdown>{card.body}</Markdown>}
      <Facts>
        {detailFields.map((field) => {
          const value = card[field];
          if (value === undefined || value === false || String(value) === '') return null;
          return (
            <Fact key={field} name={t(`cards.field.${field}`)}>
              {field === 'environment' && card.environment ? (
                t(`cards.environment.${card.environment}`)
              ) : (
                <Value field={field} value={value} />
              )}
            </Fact>
          );
        })}
      </Facts>
    </Stack>
  );
}

export function CardView({ card }: { card: Card }): ReactNode {
  return (
    <Stack>
      <Title>{card.title}</Title>
      <CardContent card={card} />
    </Stack>
  );
}

/** A look at a card that leaves the screen below, and any half-made decision on it, as it is. */
export function NodeDialog({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const close = useCloseDialog();
  function showInLoom(): void {
    close();
    go('loom', id);
  }
  return (
    <Dialog title={id} size="large" isDismissable>
      <Loaded query={useRead('node.get', { id, withLinks: false })}>
        {(node) => <CardView card={node} />}
      </Loaded>
      <Inline>
        <Spacer />
        <Button onPress={showInLoom}>{t('cards.inLoom')}</Button>
      </Inline>
    </Dialog>
  );
}
