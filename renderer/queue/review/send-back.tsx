import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { LoomNode } from '#shared/cards.ts';
import { ReachedWork } from '../reached.tsx';
import { useOpenComments } from './comment-form.tsx';
import { Comment } from './comment.tsx';

/** The comments that wait go with it. */
export function sendBack({ id, status }: LoomNode, reason: string): Promise<unknown> {
  return status === 'review'
    ? call('work.reject', { id, evidence: reason })
    : call('work.reopen', { id, reason });
}

/** Names the other work that sending it back would change. `isKnown` once it does. */
export function useReach({ id, status }: LoomNode): { isKnown: boolean; reached: ReactNode } {
  const { t } = useTranslation();
  const reach = useRead('work.reach', { id }, { enabled: status === 'closed', gcTime: 0 });
  if (status !== 'closed') return { isKnown: true, reached: null };
  return {
    isKnown: reach.data !== undefined,
    reached: (
      <Loaded query={reach}>
        {({ ancestors, dependants }) => (
          <>
            <ReachedWork title={t('queue.reach.reopenedToo')} reached={ancestors} />
            <ReachedWork title={t('queue.reach.waitAgain')} reached={dependants} />
          </>
        )}
      </Loaded>
    ),
  };
}

/** `cause` is what kept it from landing, and begins the reason. */
export function SendBackDialog({ work, cause = '' }: { work: LoomNode; cause?: string }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const { id, title } = work;
  const [reason, setReason] = useDraft(`${id} send back`, cause);
  const { isKnown, reached } = useReach(work);
  const comments = useRead('review.get', { id }).data?.comments.filter(({ sent }) => !sent) ?? [];
  const unfinished = useOpenComments(id).places.length;
  async function submit(): Promise<void> {
    await sendBack(work, reason.trim() || t('review.sendBack.seeComments'));
    setReason(undefined);
    close();
  }
  return (
    <Dialog
      title={t('review.sendBack.title', { id })}
      description={inOrder(title)}
      size="large"
      isDismissable
    >
      <Form
        submitLabel={t('review.sendBack.name')}
        onSubmit={submit}
        isDisabled={!isKnown || (reason.trim() === '' && comments.length === 0)}
        secondary={<CloseButton />}
      >
        <Field
          label={t('review.sendBack.reason')}
          optional={comments.length > 0}
          rows={2}
          autoFocus
          value={reason}
          onChange={setReason}
        />
        {unfinished > 0 && <Warnings warnings={[t('review.sendBack.unfinished', { count: unfinished })]} />}
        {comments.map((comment) => (
          <Comment key={comment.id} comment={comment} withCode />
        ))}
        {reached}
      </Form>
    </Dialog>
  );
}
