import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Columns, Form } from '#renderer/ui/form.tsx';
import { changePolicy } from './change.ts';

interface Props {
  project: string | undefined;
}

const wordsIn = (text: string): string[] | undefined => text.match(/\S+/g) ?? undefined;

export function CommandDialog({ project }: Props): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [typed, setTyped] = useState({ name: '', command: '', with: '', unless: '' });
  const field = (
    name: keyof typeof typed,
  ): { label: string; value: string; onChange: (value: string) => void } => ({
    label: t(`policy.command.${name}`),
    value: typed[name],
    onChange: (value) => setTyped({ ...typed, [name]: value }),
  });
  const entry = { ...typed, with: wordsIn(typed.with), unless: wordsIn(typed.unless) };
  const add = (): Promise<void> =>
    changePolicy(project, ({ destructive }) => ({ destructive: [...destructive, entry] })).then(close);
  return (
    <Dialog title={t('policy.command.title')} description={t('policy.command.text')}>
      <Form submitLabel={t('policy.add')} onSubmit={add} secondary={<CloseButton />}>
        <Field
          {...field('command')}
          description={t('policy.command.commandHint')}
          placeholder="stripe refunds create"
          validate={(command) => (/(^|\s)-/.test(command) ? t('policy.command.noOptions') : null)}
          isRequired
          autoFocus
        />
        <Columns>
          <Field {...field('with')} placeholder="--live" optional />
          <Field {...field('unless')} placeholder="--dry-run" optional />
        </Columns>
        <Field {...field('name')} description={t('policy.command.nameHint')} isRequired />
      </Form>
    </Dialog>
  );
}

export function FileDialog({ project }: Props): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [glob, setGlob] = useState('');
  const add = (): Promise<void> =>
    changePolicy(project, (stored) => ({ private: [...new Set([...stored.private, glob.trim()])] })).then(
      close,
    );
  return (
    <Dialog title={t('policy.file.title')} description={t('policy.file.text')}>
      <Form submitLabel={t('policy.add')} onSubmit={add} secondary={<CloseButton />}>
        <Field
          label={t('policy.file.glob')}
          description={t('policy.file.globHint')}
          placeholder="exports/customers-*.csv"
          isRequired
          autoFocus
          value={glob}
          onChange={setGlob}
        />
      </Form>
    </Dialog>
  );
}
