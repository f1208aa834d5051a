import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Timeline } from '#renderer/loom/cards/timeline.tsx';
import { call } from '#renderer/transport/call.ts';
import { usePages, useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Stack } from '#renderer/ui/layout.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import styles from './queue.module.css';

export function WorkLog({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useDraft(`${id} note`, '');
  const log = usePages('work.history', { id, newestFirst: true, limit: 30 });
  const addNote = (): Promise<void> =>
    call('work.log', { id, text, kind: 'note' }).then(() => setText(undefined));
  return (
    <Stack>
      {log.hasMore && <Button onPress={log.loadMore}>{t('ui.showMore')}</Button>}
      <Loaded query={log}>{(lines) => <Timeline lines={lines.toReversed()} />}</Loaded>
      <Form submitLabel={t('queue.addNote')} onSubmit={addNote} isDisabled={text.trim() === ''}>
        <Field
          label={t('cards.line.note')}
          placeholder={t('queue.hint.note')}
          rows={2}
          value={text}
          onChange={setText}
        />
      </Form>
    </Stack>
  );
}

export function WorkBriefing({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('context.get', { id })}>
      {({ text, tokens }) => (
        <Stack>
          <p>{t('queue.briefingSize', { tokens })}</p>
          <pre className={styles.briefing}>{inOrder(text)}</pre>
        </Stack>
      )}
    </Loaded>
  );
}
