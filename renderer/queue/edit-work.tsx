import { GitMerge } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Inline } from '#renderer/ui/layout.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import type { LoomNode } from '#shared/cards.ts';
import { changesOf, clashesOf, draftOf, type DraftField } from './draft.ts';
import { WorkFields } from './work-fields.tsx';

const joints: Partial<Record<DraftField, string>> = {
  body: '\n\n',
  criteria: '\n',
  paths: '\n',
  labels: ', ',
};

/** A three-way merge by field, between the card as it was opened, as it is typed and as it is now. */
export function EditWork({ work }: { work: LoomNode }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const latest = useRead('node.get', { id: work.id }).data ?? work;
  const [base, setBase] = useState(draftOf(work));
  const [mine, setMine] = useState(base);
  const theirs = draftOf(latest);
  const clashes = clashesOf(base, mine, theirs);

  function settle(field: DraftField, value: string): void {
    setBase({ ...base, [field]: theirs[field] });
    setMine({ ...mine, [field]: value });
  }

  async function save(): Promise<void> {
    const changes = changesOf(base, mine);
    if (Object.keys(changes).length > 0)
      await call('node.update', { ...changes, id: work.id, version: latest.version });
    close();
  }

  return (
    <Dialog title={t('queue.editing', { id: work.id })} size="large">
      <Form
        submitLabel={t('queue.save')}
        onSubmit={save}
        isDisabled={clashes.length > 0}
        secondary={<CloseButton />}
      >
        <WorkFields draft={mine} onChange={setMine} />
        {clashes.map((field) => (
          <Callout key={field} tone="attention" icon={GitMerge} role="alert">
            <p>{t('queue.clash.text', { author: latest.author, field: t(`queue.field.${field}`) })}</p>
            <pre>{theirs[field]}</pre>
            <Inline>
              {joints[field] && (
                <Button onPress={() => settle(field, [mine[field], theirs[field]].join(joints[field]))}>
                  {t('queue.clash.both')}
                </Button>
              )}
              <Button onPress={() => settle(field, mine[field])}>{t('queue.clash.mine')}</Button>
              <Button onPress={() => settle(field, theirs[field])}>{t('queue.clash.theirs')}</Button>
            </Inline>
          </Callout>
        ))}
      </Form>
    </Dialog>
  );
}
