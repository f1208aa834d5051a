import { MessageSquare } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Diff } from '#renderer/code/diff/diff.tsx';
import type { DiffFile, DiffHandle, Note } from '#renderer/code/diff/model.ts';
import { NoChanges, SharedFiles } from '#renderer/code/work-changes.tsx';
import { call } from '#renderer/transport/call.ts';
import { useKeys } from '#renderer/ui/keys.ts';
import { Badge, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { Reply } from '#shared/operations/index.ts';
import type { Concern } from '#shared/operations/queue/review.ts';
import { CommentForm, keyOf, useOpenComments } from './comment-form.tsx';
import { Comment, isInPlace } from './comment.tsx';
import { ConcernNote, markOf } from './concerns.tsx';
import type { Reviewed } from './model.ts';
import { Overview } from './overview.tsx';
import { useTicks } from './ticks.ts';

interface Props extends Reviewed {
  changes: Reply<'work.changes'>;
  patch: string;
  /** The diff holds only what changed after this point. */
  after: number | undefined;
  tools: ReactNode;
}

export function ReviewDiff({ work, review, changes, patch, after, tools }: Props): ReactNode {
  const { t } = useTranslation();
  const { id } = work;
  const { concerns, comments } = review;
  const diff = useRef<DiffHandle>(null);
  const ticks = useTicks({ work, review });
  const writing = useOpenComments(id);

  const shown = new Set(changes.files.map(({ path }) => path));
  const stops = concerns.filter(({ path }) => path !== undefined && shown.has(path));
  const lastStop = useRef(-1);
  function goTo(concern: Concern | undefined): void {
    if (concern?.path === undefined) return;
    lastStop.current = stops.indexOf(concern);
    diff.current?.reveal(concern.path, concern.line);
  }
  useKeys({
    ']': () => goTo(stops[(lastStop.current + 1) % stops.length]),
    '[': () => goTo(stops.at(Math.max(0, lastStop.current) - 1)),
  });

  const focusDiff = (): void => diff.current?.focus();
  const notes: Note[] = [
    ...stops.flatMap((concern, index) => {
      const { path, line } = concern;
      if (path === undefined || line === undefined) return [];
      const at = { path, side: 'new', line, endLine: line } as const;
      return { id: `concern ${index}`, at, content: <ConcernNote concern={concern} /> };
    }),
    ...comments
      .filter(isInPlace)
      .map((comment) => ({ id: comment.id, at: comment, content: <Comment comment={comment} /> })),
    ...writing.places.map((at) => ({
      id: keyOf(at),
      at,
      content: <CommentForm work={id} at={at} after={after} writing={writing} onLeave={focusDiff} />,
    })),
  ];

  function marksOf({ path }: DiffFile): ReactNode {
    const worst = concerns.find((concern) => concern.path === path);
    const count = comments.filter((comment) => comment.path === path && isInPlace(comment)).length;
    return (
      <>
        {worst && <ToneIcon {...markOf(worst)} label={t('review.concerns')} />}
        {count > 0 && <Badge icon={MessageSquare}>{t('review.commentCount', { count })}</Badge>}
      </>
    );
  }

  const read = changes.files.filter(ticks.isTicked).length;
  return (
    <Diff
      ref={diff}
      autoFocus
      patch={patch}
      facts={changes.files}
      readSides={(path) => call('work.file', { id, path, after })}
      ticks={ticks}
      notes={notes}
      onComment={writing.open}
      marksOf={marksOf}
      tools={
        <>
          {read > 0 && <Faint>{t('review.readCount', { count: read })}</Faint>}
          {tools}
        </>
      }
      lead={
        <Overview work={work} review={review} stops={stops} onGoTo={goTo}>
          <Warnings warnings={warningsOf(changes)} />
          <SharedFiles files={changes.files} />
          {shown.size === 0 &&
            (changes.code === 'none' ? (
              <NoChanges id={id} />
            ) : (
              <Warnings warnings={[t('review.nothingNew')]} />
            ))}
        </Overview>
      }
    />
  );
}
