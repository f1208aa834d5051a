import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { rememberedChoice, useObservable } from '#renderer/transport/observable.ts';
import { useAct, usePreview } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field, Segments } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { Fact, Facts, Inline, Spacer } from '#renderer/ui/layout.tsx';
import { Keys } from '#renderer/ui/marks.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { Loaded, Problem } from '#renderer/ui/states.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { LoomNode } from '#shared/cards.ts';
import type { Reply } from '#shared/operations/index.ts';
import type { Reviewed } from '../review/model.ts';
import { sendBack, useReach } from '../review/send-back.tsx';
import { forAnAgent } from './landing-status.tsx';
import { Cargo, ListFact, type Start } from './preview.tsx';

const ways = ['merge', 'squash'] as const;
const chosenWay = rememberedChoice('way of landing', ways);

function Conflict({ work, conflict }: { work: LoomNode; conflict: Error }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const { isKnown, reached } = useReach(work);
  const sending = useAct(() => sendBack(work, `${conflict.message} ${t('landing.resolve')}`).then(close));
  return (
    <>
      <Problem error={sending.error ?? conflict} />
      {reached}
      <Inline>
        <Spacer />
        <CloseButton autoFocus />
        <Button
          variant="primary"
          shortcut="b"
          isDisabled={!isKnown}
          isPending={sending.isPending}
          onPress={() => sending.mutate()}
        >
          {t('review.sendBack.name')}
        </Button>
      </Inline>
    </>
  );
}

/** A plan has no review of its own. */
type Props = Pick<Reviewed, 'work'> & Partial<Reviewed> & { onStart: Start; reached?: ReactNode };

function LandForm({
  work: { id, status },
  review,
  preview,
  onStart,
  reached,
}: Props & { preview: Reply<'work.land'> }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const way = useObservable(chosenWay);
  const { from, into = '', checks = [] } = preview;
  const [draft, setDraft] = useDraft<string | undefined>(`${id} commit message`, undefined);
  useKeys({ s: from ? () => chosenWay.set(way === 'merge' ? 'squash' : 'merge') : undefined });

  const unsent = review?.comments.filter(({ sent, rule }) => !sent && !rule).length ?? 0;
  const warnings = [...warningsOf(preview), ...(unsent > 0 ? [t('landing.unsent', { count: unsent })] : [])];
  function submit(): Promise<void> {
    const squash = from !== undefined && way === 'squash';
    onStart(() =>
      call('work.land', { id, squash, message: draft?.trim() || undefined }).then(() => setDraft(undefined)),
    );
    return Promise.resolve(close());
  }
  return (
    <Form
      submitLabel={t(status === 'review' ? 'landing.acceptAndLand' : 'landing.land')}
      onSubmit={submit}
      secondary={<CloseButton />}
      focusesSubmit
    >
      <Warnings warnings={warnings.map(inOrder)} />
      <Facts>
        <Fact name={t('landing.into')}>
          <code>{inOrder(from ? `${into} ← ${from}` : into)}</code>
        </Fact>
        <Fact name={t('landing.way.name')}>
          {from ? (
            <Inline>
              <Segments
                label={t('landing.way.name')}
                value={way}
                options={ways.map((value) => ({ value, label: t(`landing.way.${value}`) }))}
                onChange={chosenWay.set}
              />
              <Keys keys={['s']} />
            </Inline>
          ) : (
            t('landing.way.own')
          )}
        </Fact>
        <Cargo preview={preview} />
        <ListFact name={t('landing.checks')} lines={checks} />
        {checks.length === 0 && <Fact name={t('landing.checks')}>{t('landing.noChecks')}</Fact>}
      </Facts>
      {reached}
      <Field
        label={t('landing.message')}
        rows={2}
        value={draft ?? preview.message ?? ''}
        onChange={setDraft}
      />
    </Form>
  );
}

export function LandDialog(props: Props): ReactNode {
  const { t } = useTranslation();
  const { work } = props;
  const preview = usePreview('work.land', { id: work.id, dryRun: true });
  return (
    <Dialog
      title={t('landing.title', { id: work.id })}
      description={inOrder(work.title)}
      size="large"
      isDismissable
    >
      {preview.error && forAnAgent(preview.error) ? (
        <Conflict work={work} conflict={preview.error} />
      ) : (
        <Loaded query={preview}>{(reply) => <LandForm {...props} preview={reply} />}</Loaded>
      )}
    </Dialog>
  );
}
