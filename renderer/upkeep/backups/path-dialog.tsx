import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CloseButton, Dialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { PathField } from '#renderer/ui/path-field.tsx';
import { Outcome } from './outcome.tsx';

interface Props {
  task: 'folder' | 'export';
  suggested?: string;
  /** Resolves to the lines that say what was done. */
  run: (path: string) => Promise<string[]>;
}

export function PathDialog({ task, suggested = '', run }: Props): ReactNode {
  const { t } = useTranslation();
  const [path, setPath] = useState(suggested);
  const [outcome, setOutcome] = useState<string[]>();
  return (
    <Dialog title={t(`backups.${task}.title`)} description={t(`backups.${task}.text`)}>
      {outcome ? (
        <Outcome lines={outcome} />
      ) : (
        <Form
          submitLabel={t(`backups.${task}.submit`)}
          onSubmit={() => run(path.trim()).then(setOutcome)}
          secondary={<CloseButton />}
        >
          <PathField
            label={t('backups.path.folder')}
            value={path}
            onChange={setPath}
            pickers={{ folder: t('projects.choose') }}
          />
        </Form>
      )}
    </Dialog>
  );
}
