import { MessageCircleQuestionMark, ShieldCheck, SquareTerminal } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { reasonIcons } from '#renderer/code/snapshots/reasons.ts';
import { LineEntry, TimelineEntry, TimelineList } from '#renderer/loom/cards/timeline.tsx';
import { StatusBadge } from '#renderer/oversight/approvals/request-row.tsx';
import { call } from '#renderer/transport/call.ts';
import { usePages, type Pages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { useDraft } from '#renderer/ui/draft.ts';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Page, Stack } from '#renderer/ui/layout.tsx';
import { Markdown, NodeLink } from '#renderer/ui/markdown.tsx';
import { Isolated } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import type { Snapshot } from '#shared/operations/code/snapshots.ts';
import type { BatchSummary, Question } from '#shared/operations/oversight/approvals.ts';
import type { ObservedCommand } from '#shared/operations/queue/evidence.ts';
import { Observed } from './evidence/evidence.tsx';

const limit = 30;

interface Happening {
  key: string;
  at: string;
  entry: ReactNode;
}

function BatchEntry({ batch }: { batch: BatchSummary }): ReactNode {
  const { t } = useTranslation();
  const marks = (
    <>
      <NodeLink id={batch.id} />
      <StatusBadge status={batch.status} />
    </>
  );
  return (
    <TimelineEntry icon={ShieldCheck} title={t('queue.activity.batch')} at={batch.createdAt} marks={marks}>
      <Isolated>{batch.summary}</Isolated>
    </TimelineEntry>
  );
}

function QuestionEntry({ question }: { question: Question }): ReactNode {
  const { t } = useTranslation();
  const marks = (
    <>
      <NodeLink id={question.id} />
      <StatusBadge status={question.status} />
    </>
  );
  return (
    <TimelineEntry
      icon={MessageCircleQuestionMark}
      title={t('queue.activity.question')}
      at={question.createdAt}
      marks={marks}
      aside={question.answer}
    >
      <Markdown>{question.question}</Markdown>
    </TimelineEntry>
  );
}

function SnapshotEntry({ snapshot: { id, at, reason, command } }: { snapshot: Snapshot }): ReactNode {
  const { t } = useTranslation();
  return (
    <TimelineEntry
      icon={reasonIcons[reason]}
      title={t('code.snapshots.one')}
      at={at}
      marks={<NodeLink id={id} />}
    >
      <p>{t(`code.snapshots.reason.${reason}`)}</p>
      {command && <ExactText>{command}</ExactText>}
    </TimelineEntry>
  );
}

function CommandEntry({ observed }: { observed: ObservedCommand }): ReactNode {
  const { t } = useTranslation();
  return (
    <TimelineEntry icon={SquareTerminal} title={t('evidence.ran')} author={observed.session} at={observed.at}>
      <Observed observed={observed} />
    </TimelineEntry>
  );
}

/** Of a list that comes newest first. */
function happenings<Item>(pages: Pages<Item>, describe: (item: Item) => Happening): Pages<Happening> {
  return { ...pages, data: pages.data?.map(describe) };
}

/** Oldest first, and only as far back as every list has been read, so that none seems to have a gap. */
function interleaved(lists: Pages<Happening>[]): Pages<Happening> {
  const reached = lists.flatMap(({ hasMore, data }) => (hasMore ? (data?.at(-1)?.at ?? []) : []));
  const since = reached.toSorted().at(-1) ?? '';
  return {
    data: lists.every(({ data }) => data)
      ? lists
          .flatMap(({ data = [] }) => data.toReversed())
          .filter(({ at }) => at >= since)
          .sort((one, other) => one.at.localeCompare(other.at))
      : undefined,
    error: lists.find(({ error }) => error)?.error ?? null,
    hasMore: reached.length > 0,
    refetch: () => lists.map((list) => list.refetch()),
    loadMore: () => lists.forEach((list) => list.loadMore()),
  };
}

export function WorkActivity({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useDraft(`${id} note`, '');
  const activity = interleaved([
    happenings(usePages('work.history', { id, newestFirst: true, limit }), (line) => ({
      key: `line ${line.id}`,
      at: line.at,
      entry: <LineEntry line={line} />,
    })),
    happenings(usePages('work.evidence', { id, newestFirst: true, limit }), (observed) => ({
      key: `command ${observed.id}`,
      at: observed.at,
      entry: <CommandEntry observed={observed} />,
    })),
    happenings(usePages('approval.list', { work: id, limit }), (batch) => ({
      key: batch.id,
      at: batch.createdAt,
      entry: <BatchEntry batch={batch} />,
    })),
    happenings(usePages('question.list', { work: id, limit }), (question) => ({
      key: question.id,
      at: question.createdAt,
      entry: <QuestionEntry question={question} />,
    })),
    happenings(usePages('snapshot.list', { work: id, limit }), (snapshot) => ({
      key: snapshot.id,
      at: snapshot.at,
      entry: <SnapshotEntry snapshot={snapshot} />,
    })),
  ]);
  const addNote = (): Promise<void> =>
    call('work.log', { id, text, kind: 'note' }).then(() => setText(undefined));
  return (
    <Page label={t('queue.tab.activity')}>
      <Stack>
        {activity.hasMore && <Button onPress={activity.loadMore}>{t('ui.showMore')}</Button>}
        <Loaded query={activity}>
          {(all) => (
            <TimelineList>
              {all.map(({ key, entry }) => (
                <Fragment key={key}>{entry}</Fragment>
              ))}
            </TimelineList>
          )}
        </Loaded>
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
    </Page>
  );
}
