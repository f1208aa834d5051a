import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { showLeftAlone } from '#renderer/hosts/setup/connect-form.tsx';
import { call } from '#renderer/transport/call.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, confirm, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { PathField } from '#renderer/ui/path-field.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { Project } from '#shared/operations/identity/projects.ts';

function EditDialog({ project }: { project: Project }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [name, setName] = useState(project.name);
  const [path, setPath] = useState(project.path);
  const moved = path.trim() === project.path ? undefined : path.trim();
  return (
    <Dialog title={t('projects.edit.title')} description={t('projects.edit.text')}>
      <Form
        submitLabel={t('projects.edit.submit')}
        onSubmit={() => call('project.update', { id: project.id, name, path: moved }).then(close)}
        secondary={<CloseButton />}
      >
        <Field label={t('projects.name')} value={name} onChange={setName} />
        <PathField
          label={t('projects.folder')}
          value={path}
          onChange={setPath}
          pickers={{ folder: t('projects.choose') }}
        />
      </Form>
    </Dialog>
  );
}

export function ProjectEdit({ project }: { project: Project }): ReactNode {
  const { t } = useTranslation();
  const { id, name } = project;
  async function remove(): Promise<void> {
    const question = { title: t('projects.remove.title', { name }), text: t('projects.remove.text') };
    if (await confirm({ ...question, yes: t('projects.remove.yes') }))
      showLeftAlone(await call('project.remove', { id }));
  }
  return (
    <>
      <Button onPress={() => showDialog(<EditDialog project={project} />)}>{t('projects.edit.open')}</Button>
      <Button variant="quiet" onPress={() => reportFailure(remove())}>
        {t('projects.remove.open')}
      </Button>
    </>
  );
}
