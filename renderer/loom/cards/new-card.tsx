import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { ProjectSelect, useProjects, useShownProject } from '#renderer/identity/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Segments } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Inline, LinkRow, Rows, Spacer } from '#renderer/ui/layout.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Time } from '#renderer/ui/time.tsx';
import type { LookAlike } from '#shared/operations/loom/cards.ts';
import { nodeTypes, type NodeType } from '#shared/vocabulary.ts';
import { CardFields } from './card-fields.tsx';
import { NodeLine } from './card-marks.tsx';
import { emptyDraft, forms, newCardOf } from './draft.ts';

function LookAlikes({ id, similar }: { id: string; similar: LookAlike[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('cards.lookAlikes', { id })} size="large" isDismissable>
      <Rows>
        {similar.map((node) => (
          <LinkRow key={node.id} to={node.id}>
            <NodeLine node={node} />
            <Faint>
              <Time at={node.createdAt} /> · <SessionName session={node.author} />
            </Faint>
          </LinkRow>
        ))}
      </Rows>
      <Inline>
        <Spacer />
        <CloseButton label="close" />
      </Inline>
    </Dialog>
  );
}

/** `screen` is where the card is shown once it exists. */
export function NewCard({ type: first, screen }: { type: NodeType; screen: string }): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const close = useCloseDialog();
  const shownProject = useShownProject();
  const [oldest] = useProjects();
  const [type, setType] = useState(first);
  const [draft, setDraft] = useState(emptyDraft);
  const [chosen, setChosen] = useState<string>();
  const project = chosen ?? shownProject ?? oldest?.id ?? '';

  async function create(): Promise<void> {
    // What was typed under another type waits in the draft, and is no part of this card.
    const shown = Object.fromEntries(forms[type].flat().map((field) => [field, draft[field]]));
    const card = newCardOf({ ...emptyDraft, ...shown });
    const { id, similar } = await call('node.create', { type, ...card, project: project || null });
    close();
    go(type === 'work' ? screen : 'loom', id);
    if (similar.length > 0) showDialog(<LookAlikes id={id} similar={similar} />);
  }

  return (
    <Dialog title={t(`cards.new.${type}`)} size="large">
      <Form submitLabel={t('cards.create')} onSubmit={create} secondary={<CloseButton />}>
        <Inline>
          <Segments
            label={t('cards.ofType')}
            value={type}
            options={nodeTypes.map((value) => ({ value, label: t(`cards.type.${value}`) }))}
            onChange={setType}
          />
        </Inline>
        <CardFields type={type} draft={draft} onChange={setDraft} />
        <ProjectSelect value={project} onChange={setChosen} />
      </Form>
    </Dialog>
  );
}
