import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useAct } from '#renderer/transport/queries.ts';
import { Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Select } from '#renderer/ui/fields.tsx';
import { Callout, Problem } from '#renderer/ui/states.tsx';
import { relations, canRelate, type Relation } from '#shared/relations.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import { CardChooser } from './card-chooser.tsx';

interface Way {
  relation: Relation;
  direction: 'outgoing' | 'incoming';
  other: NodeType;
}

/** Likeliest first. */
const otherTypes = ['procedure', 'resource', 'rule', 'person', 'work'] as const;

function waysFrom(type: NodeType): Way[] {
  return relations.flatMap((relation) =>
    (['outgoing', 'incoming'] as const).flatMap((direction) =>
      otherTypes
        .filter((other) =>
          direction === 'outgoing' ? canRelate(type, relation, other) : canRelate(other, relation, type),
        )
        .map((other) => ({ relation, direction, other })),
    ),
  );
}

/** Links some nodes of one type to another node, by the relations that the two types can have. */
export function LinkPicker({ type, ids }: { type: NodeType; ids: string[] }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const ways = waysFrom(type).filter(({ relation }) => ids.length === 1 || relation !== 'replaces');
  const [chosen, setChosen] = useState(0);
  const { relation, direction, other } = ways[chosen] as Way;
  const linking = useAct(async (otherId: string) => {
    const links = ids.map((id) =>
      direction === 'outgoing' ? { from: id, relation, to: otherId } : { from: otherId, relation, to: id },
    );
    await Promise.all(links.map((link) => call('link.add', link)));
    close();
  });
  return (
    <Dialog title={t('cards.linking', { count: ids.length, id: ids[0] ?? '' })} size="large" isDismissable>
      <Select
        label={t('cards.relation')}
        value={String(chosen)}
        options={ways.map((way, index) => ({
          value: String(index),
          label: `${t(`cards.${way.direction}.${way.relation}`)} · ${t(`cards.type.${way.other}`)}`,
        }))}
        onChange={(index) => setChosen(Number(index))}
      />
      {relation === 'replaces' && (
        <Callout tone="attention" icon={TriangleAlert}>
          {t('cards.replacing')}
        </Callout>
      )}
      <CardChooser type={other} except={ids} onChoose={({ id }) => linking.mutate(id)} />
      <Problem error={linking.error} />
    </Dialog>
  );
}
