import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import type { LoomNode } from '#shared/cards.ts';
import type { en } from './translations.ts';

type Question = keyof typeof en.ask;

export interface Transition {
  name: keyof typeof en.do;
  key?: string;
  applies: (work: LoomNode) => boolean;
  asks: Question[];
  optional?: true;
  run: (id: string, answer: (question: Question) => string) => Promise<unknown>;
}

const unclosed = (work: LoomNode): boolean => work.status !== 'closed';

export const resume: Transition = {
  name: 'resume',
  applies: (work) => work.hold !== undefined,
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
    run: (id, answer) => call('work.hold', { id, evidence: answer('evidence'), needed: answer('needed') }),
  },
  {
    name: 'block',
    applies: unclosed,
    asks: ['blocker'],
    run: (id, answer) => call('link.add', { from: id, relation: 'blocked_by', to: answer('blocker') }),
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
    run: (id, answer) => call('work.cancel', { id, reason: answer('reason') }),
  },
  {
    name: 'reopen',
    applies: (work) => !unclosed(work),
    asks: ['reason'],
    run: (id, answer) => call('work.reopen', { id, reason: answer('reason') }),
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
  const { name, asks, optional, run } = transition;
  const submit = (): Promise<void> => run(work.id, (question) => answers[question]?.trim() ?? '').then(close);
  return (
    <Dialog title={t(`queue.do.${name}`)} description={`${work.id} · ${work.title}`}>
      <Form submitLabel={t(`queue.do.${name}`)} onSubmit={submit} secondary={<CloseButton />}>
        {asks.map((question, index) => (
          <Field
            key={question}
            label={t(`queue.ask.${question}`)}
            rows={question === 'blocker' ? undefined : 2}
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
