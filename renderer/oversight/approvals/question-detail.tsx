import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { inOrder } from '#renderer/ui/direction.ts';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { DetailPane, LinkRow, Rows, Section } from '#renderer/ui/layout.tsx';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import type { Question } from '#shared/operations/oversight/approvals.ts';
import styles from './approvals.module.css';
import { RequestBar } from './request-row.tsx';

function AnswerForm({ question: { id, options } }: { question: Question }): ReactNode {
  const { t } = useTranslation();
  const [picked, setPicked] = useDraft(`${id} option`, '');
  const [typed, setTyped] = useDraft(`${id} answer`, '');
  const answer = [picked, typed.trim()].filter(Boolean).join('\n\n');
  return (
    <Form
      submitLabel={t('approvals.send')}
      onSubmit={() => call('question.answer', { id, answer })}
      isDisabled={answer === ''}
    >
      {options.map((option, index) => (
        <button
          key={index}
          type="button"
          className={styles.option}
          aria-pressed={picked === option}
          onClick={() => setPicked(picked === option ? undefined : option)}
        >
          {inOrder(option)}
        </button>
      ))}
      <Field
        label={t('approvals.answer')}
        rows={3}
        optional={picked !== ''}
        value={typed}
        onChange={setTyped}
      />
    </Form>
  );
}

export function QuestionDetail({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('question.wait', { id, timeoutSeconds: 0 })}>
      {(question) => (
        <DetailPane label={id} bar={<RequestBar request={question} />}>
          <Section title={t(`approvals.ground.${question.ground}`)}>
            <div className={styles.summary}>
              <Markdown>{question.question}</Markdown>
            </div>
          </Section>
          {question.status === 'pending' && <AnswerForm question={question} />}
          {question.answer && (
            <Section title={t('approvals.answer')}>
              <Markdown>{question.answer}</Markdown>
            </Section>
          )}
          <Section title={t('cards.type.work')}>
            <Rows>
              <LinkRow to={question.work}>
                <Clipped>{question.workTitle}</Clipped>
                <Faint>{question.work}</Faint>
              </LinkRow>
            </Rows>
          </Section>
        </DetailPane>
      )}
    </Loaded>
  );
}
