import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { usePreview } from '#renderer/transport/queries.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { LoomNode } from '#shared/cards.ts';
import styles from '../queue.module.css';
import { Cargo, type Start } from './preview.tsx';

export function PublishDialog({
  work: { id, title },
  onStart,
}: {
  work: LoomNode;
  onStart: Start;
}): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [draft, setDraft] = useState(false);
  const preview = usePreview('work.publish', { id, dryRun: true });
  function submit(): Promise<void> {
    onStart(() => call('work.publish', { id, draft }));
    return Promise.resolve(close());
  }
  return (
    <Dialog title={t('landing.publishTitle', { id })} description={inOrder(title)} size="large" isDismissable>
      <Loaded query={preview}>
        {(reply) => (
          <Form submitLabel={t('landing.push')} onSubmit={submit} secondary={<CloseButton />} focusesSubmit>
            <Warnings warnings={warningsOf(reply).map(inOrder)} />
            <Facts>
              <Fact name={t('landing.into')}>
                <code>{inOrder(`${reply.into} ← ${reply.remote}/${reply.branch}`)}</code>
              </Fact>
              <Cargo preview={reply} />
            </Facts>
            <pre className={styles.briefing}>{inOrder(`${reply.title}\n\n${reply.body}`)}</pre>
            <Checkbox isSelected={draft} onChange={setDraft}>
              {t('landing.draft')}
            </Checkbox>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
