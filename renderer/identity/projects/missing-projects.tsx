import { FolderSearch } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { PathField } from '#renderer/ui/path-field.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import type { Project } from '#shared/operations/identity/projects.ts';
import { useProjects } from './project-select.tsx';

function LocateDialog({ project: { id, name } }: { project: Project }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [path, setPath] = useState('');
  return (
    <Dialog title={t('projects.missing.question', { name })} description={t('projects.missing.why')}>
      <Form
        submitLabel={t('projects.missing.submit')}
        onSubmit={() => call('project.update', { id, path: path.trim() }).then(close)}
        secondary={<CloseButton />}
      >
        <PathField
          label={t('projects.missing.folder')}
          value={path}
          onChange={setPath}
          pickers={{ folder: t('projects.choose') }}
        />
      </Form>
    </Dialog>
  );
}

/** Asks where each project is whose folder is not on this machine, as after a restore on a new one. */
export function MissingProjects(): ReactNode {
  const { t } = useTranslation();
  return useProjects()
    .filter(({ missing }) => missing)
    .map((project) => (
      <Callout
        key={project.id}
        tone="attention"
        icon={FolderSearch}
        action={
          <Button onPress={() => showDialog(<LocateDialog project={project} />)}>
            {t('projects.missing.locate')}
          </Button>
        }
      >
        {t('projects.missing.text', { name: project.name, path: project.path })}
      </Callout>
    ));
}
