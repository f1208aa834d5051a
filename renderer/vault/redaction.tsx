import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { Reply } from '#shared/operations/index.ts';
import { Report } from './report.tsx';
import { ValueField } from './secret-form.tsx';

type Redaction = Reply<'vault.redact'>;

function Findings({ places, nodes, backups, dryRun }: Redaction): ReactNode {
  const { t } = useTranslation();
  if (places + backups === 0) return t('vault.redact.nothing');
  return [
    t(dryRun ? 'vault.redact.found' : 'vault.redact.done', { count: places }),
    nodes.length > 0 && t('vault.redact.cards', { cards: nodes.join(', ') }),
    backups > 0 && t('vault.redact.backups', { count: backups }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Redacts the value of the secret named, or a string that it asks for, after showing what that would change. */
export function RedactDialog({ name }: { name?: string }): ReactNode {
  const { t } = useTranslation();
  const [value, setValue] = useState('');
  const [reply, setReply] = useState<Redaction>();

  async function submit(): Promise<void> {
    const dryRun = reply === undefined;
    setReply(
      await (name ? call('secret.redact', { name, dryRun }) : call('vault.redact', { value, dryRun })),
    );
  }

  function retype(typed: string): void {
    setValue(typed);
    setReply(undefined);
  }

  const warnings = [
    ...(reply?.kept.length ? [t('vault.redact.kept', { places: reply.kept.join(', ') })] : []),
    ...(reply ? warningsOf(reply) : []),
  ];
  return (
    <Dialog
      title={name ? t('vault.redact.titleOf', { name }) : t('vault.redact.title')}
      description={t('vault.redact.text')}
    >
      {reply?.dryRun === false ? (
        <Report warnings={[...warnings, t('vault.redact.stillKnown')]}>
          <Findings {...reply} />
        </Report>
      ) : (
        <Form
          submitLabel={t(reply ? 'vault.redact.submit' : 'vault.import.preview')}
          onSubmit={submit}
          isDisabled={reply && reply.places + reply.backups === 0}
          secondary={<CloseButton />}
        >
          {!name && <ValueField label={t('vault.redact.value')} value={value} onChange={retype} autoFocus />}
          {reply && (
            <output>
              <Findings {...reply} />
            </output>
          )}
          <Warnings warnings={warnings} />
        </Form>
      )}
    </Dialog>
  );
}
