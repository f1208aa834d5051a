import { KeyRound, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { PinField } from '#renderer/identity/owner/pin-fields.tsx';
import { MissingProjects } from '#renderer/identity/projects/missing-projects.tsx';
import { call, callWithPin } from '#renderer/transport/call.ts';
import { CloseButton, Dialog } from '#renderer/ui/dialog.tsx';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { warningsOf, worded } from '#renderer/ui/messages/words.ts';
import { PathField } from '#renderer/ui/path-field.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import { ValueField } from '#renderer/vault/secret-form.tsx';
import type { Wording } from '#shared/wording.ts';
import { Outcome } from './outcome.tsx';

type Task = 'restore' | 'import';

/** What a dry run found that the owner must decide on. */
interface Doubts {
  looser?: string[];
  looserWording?: Wording[];
  lockedSecrets?: number;
}

interface Answers {
  backupKey?: string;
  setAside?: boolean;
}

interface QuestionProps extends Doubts {
  task: Task;
  onAnswer: (answers: Answers) => Promise<void>;
}

function Question({ task, looser, looserWording, lockedSecrets, onAnswer }: QuestionProps): ReactNode {
  const { t } = useTranslation();
  const [backupKey, setBackupKey] = useState('');
  const [setAside, chooseSetAside] = useState(false);
  return (
    <Form
      submitLabel={t(`backups.${task}.submit`)}
      onSubmit={() => onAnswer(setAside ? { setAside } : { backupKey })}
      secondary={<CloseButton />}
    >
      {looser && (
        <Callout tone="attention" icon={TriangleAlert}>
          <strong>{t('backups.looser')}</strong>
          <ul>
            {looser.map((what, position) => (
              <li key={what}>{worded(what, looserWording?.[position])}</li>
            ))}
          </ul>
        </Callout>
      )}
      {lockedSecrets !== undefined && (
        <>
          <Callout tone="attention" icon={KeyRound}>
            {t('backups.locked', { count: lockedSecrets })}
          </Callout>
          {!setAside && (
            <ValueField label={t('succession.proof')} value={backupKey} onChange={setBackupKey} autoFocus />
          )}
          <Checkbox isSelected={setAside} onChange={chooseSetAside}>
            {t('backups.setAside')}
          </Checkbox>
        </>
      )}
    </Form>
  );
}

/** Tries it first, and asks before anything changes if a limit would loosen or another key is needed. */
export function ReplaceDialog({ task, suggested = '' }: { task: Task; suggested?: string }): ReactNode {
  const { t } = useTranslation();
  const [typedPath, setPath] = useState(suggested);
  const [pin, setPin] = useState('');
  const [doubts, setDoubts] = useState<Doubts>();
  const [outcome, setOutcome] = useState<string[]>();
  const path = typedPath.trim();

  async function tryOut(): Promise<void> {
    const found: Doubts = await (task === 'restore'
      ? callWithPin('backup.restore', { path, pin, dryRun: true })
      : call('import.telar', { path, dryRun: true }));
    if (found.looser || found.lockedSecrets) setDoubts(found);
    else await replace({});
  }

  async function replace(answers: Answers): Promise<void> {
    if (task === 'restore') {
      const reply = await callWithPin('backup.restore', { path, pin, ...answers });
      setOutcome([t('backups.restore.done', { path: reply.replaced ?? '' }), ...warningsOf(reply)]);
    } else {
      const { created, unchanged, ...reply } = await call('import.telar', { path });
      setOutcome([t('backups.import.done', { created, unchanged }), ...warningsOf(reply)]);
    }
  }

  function step(): ReactNode {
    if (outcome)
      return (
        <Outcome lines={outcome}>
          <MissingProjects />
        </Outcome>
      );
    if (doubts) return <Question {...doubts} task={task} onAnswer={replace} />;
    return (
      <Form submitLabel={t(`backups.${task}.submit`)} onSubmit={tryOut} secondary={<CloseButton />}>
        <PathField
          label={t('backups.path.file')}
          value={typedPath}
          onChange={setPath}
          pickers={{ file: t('projects.choose') }}
        />
        {task === 'restore' && <PinField value={pin} onChange={setPin} />}
      </Form>
    );
  }

  return (
    <Dialog title={t(`backups.${task}.title`)} description={t(`backups.${task}.text`)}>
      {step()}
    </Dialog>
  );
}
