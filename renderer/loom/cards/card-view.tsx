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
import type { Card, WorkState } from '#shared/cards.ts';
import { useFieldText } from './field-text.ts';
import { en } from './translations.ts';
import { wordedCard } from './worded-card.ts';

type Detail = keyof typeof en.field;

export const detailFields = Object.keys(en.field) as Detail[];
/** A program reads these, so they are shown to the byte. */
export const literalFields = new Set<keyof Card>(['paths', 'hosts', 'match', 'safe', 'secrets', 'check']);

function Value({ field, lines }: { field: Detail; lines: string[] }): ReactNode {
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
  const fieldText = useFieldText();
  const card = wordedCard(stored, stored.resultWording);
  return (
    <Stack>
      {card.body && <Markdown>{card.body}</Markdown>}
      <Facts>
        {detailFields.map((field) => {
          const lines = fieldText(card, field);
          if (lines.length === 0) return null;
          return (
            <Fact key={field} name={t(`cards.field.${field}`)}>
              <Value field={field} lines={lines} />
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
