import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ProjectSelect, useProjects } from '#renderer/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { Action } from '#renderer/ui/screen.ts';
import { cardOf, emptyDraft } from './draft.ts';
import { WorkFields } from './work-fields.tsx';

function NewWork(): ReactNode {
  const { t } = useTranslation();
  const { open } = useNavigation();
  const close = useCloseDialog();
  const [first] = useProjects();
  const [draft, setDraft] = useState(emptyDraft);
  const [chosen, setChosen] = useState<string>();
  const project = chosen ?? first?.id ?? '';

  async function create(): Promise<void> {
    const { id } = await call('node.create', { type: 'work', ...cardOf(draft), project: project || null });
    close();
    open(id);
  }

  return (
    <Dialog title={t('queue.new')} size="large">
      <Form submitLabel={t('queue.create')} onSubmit={create} secondary={<CloseButton />}>
        <WorkFields draft={draft} onChange={setDraft} />
        <ProjectSelect value={project} onChange={setChosen} />
      </Form>
    </Dialog>
  );
}

export const newWorkAction: Action = {
  id: 'new-work',
  title: 'queue.new',
  icon: Plus,
  key: 'c',
  perform: () => showDialog(<NewWork />),
};
