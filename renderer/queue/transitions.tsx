import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isDraftHold } from '#renderer/hosts/launches/places.ts';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Checkbox, Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import type { Label } from '#renderer/ui/translated.ts';
import type { LoomNode } from '#shared/cards.ts';
import type { Output } from '#shared/operations/index.ts';
import { ReachedWork } from './reached.tsx';
import type { en } from './translations.ts';

type Question = keyof typeof en.ask;

export interface Transition {
  name: keyof typeof en.do;
  key?: string;
  applies: (work: LoomNode) => boolean;
  asks: Question[];
  optional?: true;
  /** The other work that it changes, which its dialog names first. */
  reaches?: Partial<Record<keyof Output<'work.reach'>, Label>>;
  run: (id: string, answer: (question: Question) => string, withParts: boolean) => Promise<unknown>;
}

const unclosed = (work: LoomNode): boolean => work.status !== 'closed';

export const isFinished = ({ status }: LoomNode): boolean => status === 'closed' || status === 'review';

export const resume: Transition = {
  name: 'resume',
  applies: (work) => work.hold !== undefined && !isDraftHold(work.hold),
  asks: ['handover'],
  optional: true,
  run: (id, answer) => call('work.resume', { id, answer: answer('handover') || undefined }),
};

export const transitions: Transition[] = [
  resume,
  {
    name: 'takeBack',
    applies: (work) => work.lease !== undefined,
    asks: ['handover'],
    optional: true,
    run: (id, answer) => call('work.release', { id, reason: answer('handover') || undefined }),
  },
  {
    name: 'hold',
    key: 'h',
    applies: (work) => unclosed(work) && !work.hold,
    asks: ['evidence', 'needed'],
    reaches: { parts: 'queue.reach.waitToo' },
    run: (id, answer) => call('work.hold', { id, evidence: answer('evidence'), needed: answer('needed') }),
  },

  {
    name: 'close',
    key: 'x',
    applies: (work) => unclosed(work) && work.status !== 'review',
    asks: ['result', 'verification'],
    run: (id, answer) =>
      call('work.close', { id, result: answer('result'), verification: answer('verification') }),
  },
  {
    name: 'cancel',
    applies: unclosed,
    asks: ['reason'],
    reaches: { parts: 'queue.reach.cancelledToo', dependants: 'queue.reach.heldToo' },
    run: (id, answer) => call('work.cancel', { id, reason: answer('reason') }),
  },
  {
    name: 'reopen',
    applies: (work) => !unclosed(work),
    asks: ['reason'],
    reaches: {
      ancestors: 'queue.reach.reopenedToo',
      dependants: 'queue.reach.waitAgain',
      parts: 'queue.reach.cancelledWith',
    },
    run: (id, answer, withParts) => call('work.reopen', { id, reason: answer('reason'), withParts }),
  },
];

export function TransitionDialog({
  work,
  transition,
}: {
  work: LoomNode;
  transition: Transition;
}): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [answers, setAnswers] = useState<Partial<Record<Question, string>>>({});
  const [withParts, setWithParts] = useState(true);
  const { name, asks, optional, reaches, run } = transition;
  const reach = useRead('work.reach', { id: work.id }, { enabled: reaches !== undefined, gcTime: 0 });
  const submit = (): Promise<void> =>
    run(work.id, (question) => answers[question]?.trim() ?? '', withParts).then(close);
  return (
    <Dialog title={t(`queue.do.${name}`)} description={`${work.id} · ${work.title}`}>
      <Form
        submitLabel={t(`queue.do.${name}`)}
        onSubmit={submit}
        isDisabled={reaches && !reach.data}
        secondary={<CloseButton />}
      >
        {reaches && (
          <Loaded query={reach}>
            {(reached) => (
              <>
                {Object.entries(reaches).map(([kind, title]) => (
                  <ReachedWork key={kind} title={t(title)} reached={reached[kind as keyof typeof reaches]} />
                ))}
                {name === 'reopen' && reached.parts.count > 0 && (
                  <Checkbox isSelected={withParts} onChange={setWithParts}>
                    {t('queue.reach.reopenParts')}
                  </Checkbox>
                )}
              </>
            )}
          </Loaded>
        )}
        {asks.map((question, index) => (
          <Field
            key={question}
            label={t(`queue.ask.${question}`)}
            rows={2}
            optional={optional}
            isRequired={!optional}
            autoFocus={index === 0}
            value={answers[question] ?? ''}
            onChange={(answer) => setAnswers({ ...answers, [question]: answer })}
          />
        ))}
      </Form>
    </Dialog>
  );
}
