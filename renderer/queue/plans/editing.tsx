import i18next from 'i18next';
import { useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CardFields } from '#renderer/loom/cards/card-fields.tsx';
import { emptyDraft, newCardOf } from '#renderer/loom/cards/draft.ts';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { CloseButton, confirm, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Stack } from '#renderer/ui/layout.tsx';
import type { Link, Summary } from '#shared/cards.ts';
import type { PlanPart } from '#shared/operations/queue/plans.ts';

const waiting = (from: string, to: string): Link => ({ from, relation: 'blocked_by', to });

export function AddPart({ plan: { id, project, confidential } }: { plan: Summary }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [draft, setDraft] = useState(emptyDraft);
  // If it is created and cannot be linked, a second try does not create it again.
  const created = useRef<Summary>(undefined);
  async function add(): Promise<void> {
    const card = { ...newCardOf(draft), project: project ?? null, confidential };
    created.current ??= await call('node.create', { type: 'work', ...card });
    await call('link.add', { from: id, relation: 'contains', to: created.current.id });
    close();
  }
  return (
    <Dialog title={t('plans.add')} size="large">
      <Form submitLabel={t('cards.create')} onSubmit={add} secondary={<CloseButton />}>
        <CardFields type="work" draft={draft} onChange={setDraft} />
      </Form>
    </Dialog>
  );
}

export function OrderDialog({
  plan,
  part: { id, title, parent },
}: {
  plan: string;
  part: PlanPart;
}): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const parts = useRead('plan.get', { id: plan }).data?.parts ?? [];
  const after = parts.find((part) => part.id === id)?.after ?? [];
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const others = parts.filter(
    (other) => other.id !== id && (other.parent === parent || after.includes(other.id)),
  );
  async function save(): Promise<void> {
    for (const [other, waits] of Object.entries(ticks))
      if (waits !== after.includes(other)) await call(waits ? 'link.add' : 'link.remove', waiting(id, other));
    close();
  }
  return (
    <Dialog title={t('plans.order')} description={inOrder(t('plans.orderText', { title }))}>
      <Form submitLabel={t('plans.save')} onSubmit={save} secondary={<CloseButton />}>
        <Stack>
          {others.map((other) => (
            <Checkbox
              key={other.id}
              isSelected={ticks[other.id] ?? after.includes(other.id)}
              onChange={(waits) => setTicks({ ...ticks, [other.id]: waits })}
            >
              {other.title}
            </Checkbox>
          ))}
        </Stack>
      </Form>
    </Dialog>
  );
}

export async function reorder(priorities: Map<PlanPart, number>): Promise<void> {
  for (const [{ id, version, priority: present }, priority] of priorities)
    if (priority !== present) await call('node.update', { id, version, priority });
}

/** What waited for it then waits for what it waited for. Cancelling alone would put those on hold. */
export async function removePart({ id, title, after }: PlanPart, parts: PlanPart[]): Promise<void> {
  const { t } = i18next;
  const dependants = parts.filter((part) => part.after.includes(id));
  const inside = parts.filter(({ parent }) => parent === id);
  const titles = (some: PlanPart[]): string[] => some.map((part) => `“${part.title}”`);
  const text = [
    t('plans.removal.text'),
    inside.length > 0 ? t('plans.removal.inside', { titles: titles(inside) }) : [],
    dependants.length > 0 ? t('plans.removal.dependants', { titles: titles(dependants) }) : [],
  ].flat();
  const question = { title: inOrder(t('plans.removal.title', { title })), text: inOrder(text.join(' ')) };
  if (!(await confirm({ ...question, yes: t('plans.remove') }))) return;
  for (const dependant of dependants) {
    for (const blocker of after)
      if (!dependant.after.includes(blocker)) await call('link.add', waiting(dependant.id, blocker));
    await call('link.remove', waiting(dependant.id, id));
  }
  await call('work.cancel', { id, reason: t('plans.removal.reason') });
}
