import { FolderPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FirstRunStep, StepProps } from '#renderer/identity/owner/first-run.tsx';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { PathField } from '#renderer/ui/path-field.tsx';
import type { Action } from '#renderer/ui/screen.ts';

function ProjectForm({ onDone, leave }: StepProps): ReactNode {
  const { t } = useTranslation();
  const [path, setPath] = useState('');
  const [name, setName] = useState('');
  const add = (): Promise<void> =>
    call('project.add', { path: path.trim(), name: name.trim() || undefined }).then(onDone);
  return (
    <Form submitLabel={t('projects.add')} onSubmit={add} secondary={leave}>
      <PathField
        label={t('projects.folder')}
        value={path}
        onChange={setPath}
        pickers={{ folder: t('projects.choose') }}
      />
      <Field
        label={t('projects.name')}
        placeholder={t('projects.nameHint')}
        optional
        value={name}
        onChange={setName}
      />
    </Form>
  );
}

function ProjectDialog(): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('projects.title')} description={t('projects.text')}>
      <ProjectForm onDone={useCloseDialog()} leave={<CloseButton />} />
    </Dialog>
  );
}

export const projectStep: FirstRunStep = {
  name: 'projects.project',
  title: 'projects.title',
  text: 'projects.text',
  View: ProjectForm,
};

export const addProjectAction: Action = {
  id: 'add-project',
  title: 'projects.add',
  icon: FolderPlus,
  perform: () => showDialog(<ProjectDialog />),
};
