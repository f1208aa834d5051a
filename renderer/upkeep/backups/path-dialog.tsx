import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CloseButton, Dialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Inline, Spacer, Stack } from '#renderer/ui/layout.tsx';
import { PathField } from '#renderer/ui/path-field.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import type { PathKind } from '#shared/bridge.ts';

interface Props {
  task: 'folder' | 'restore' | 'export' | 'import';
  kind: PathKind;
  suggested?: string;
  /** Resolves to the lines that say what was done. */
  run: (path: string, pin: string) => Promise<string[]>;
}

export function PathDialog({ task, kind, suggested = '', run }: Props): ReactNode {
  const { t } = useTranslation();
  const [path, setPath] = useState(suggested);
  const [pin, setPin] = useState('');
  const [outcome, setOutcome] = useState<string[]>();
  return (
    <Dialog title={t(`backups.${task}.title`)} description={t(`backups.${task}.text`)}>
      {outcome ? (
        <Stack>
          <Callout tone="success" icon={CircleCheck} role="status">
            {outcome.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </Callout>
          <Inline>
            <Spacer />
            <CloseButton label="close" />
          </Inline>
        </Stack>
      ) : (
        <Form
          submitLabel={t(`backups.${task}.submit`)}
          onSubmit={() => run(path.trim(), pin).then(setOutcome)}
          secondary={<CloseButton />}
        >
          <PathField
            label={t(`backups.path.${kind}`)}
            value={path}
            onChange={setPath}
            pickers={{ [kind]: t('projects.choose') }}
          />
          {task === 'restore' && (
            <Field label={t('owner.pin')} type="password" value={pin} onChange={setPin} isRequired />
          )}
        </Form>
      )}
    </Dialog>
  );
}
