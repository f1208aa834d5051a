import { Scale, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Lines } from '#renderer/code/diff/model.ts';
import { call } from '#renderer/transport/call.ts';
import { useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { confirm } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Spacer } from '#renderer/ui/layout.tsx';
import { Markdown, NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { Problem } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { literalGlob } from '#shared/literal-glob.ts';
import type { ReviewComment } from '#shared/operations/queue/review.ts';
import styles from './review.module.css';

/** It stands under its lines until it is sent, or they may have moved. */
export const isInPlace = ({ sent, outdated }: ReviewComment): boolean => !sent && !outdated;

export const placeOf = ({ path, line, endLine }: Lines): string =>
  inOrder(`${path}:${line}${endLine > line ? `–${endLine}` : ''}`);

export function Comment({ comment, withCode }: { comment: ReviewComment; withCode?: boolean }): ReactNode {
  const { t } = useTranslation();
  const { id, path, text, code, sent, outdated, rule } = comment;
  const ruling = useWrite('review.rule');
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  async function remove(): Promise<void> {
    if (
      await confirm({
        title: t('review.comment.remove'),
        text: placeOf(comment),
        yes: t('review.comment.removeYes'),
      })
    )
      await call('review.uncomment', { id });
  }
  return (
    <div
      className={styles.comment}
      role="group"
      aria-label={t('review.comment.on', { place: placeOf(comment) })}
    >
      <div className={styles.commentBar}>
        <code>{placeOf(comment)}</code>
        {!sent && <Badge tone="accent">{t('review.comment.unsent')}</Badge>}
        {sent && (
          <Badge tone={outdated ? 'neutral' : 'attention'}>
            {t(outdated ? 'review.comment.changed' : 'review.comment.unchanged')}
          </Badge>
        )}
        <Spacer />
        {rule ? (
          <NodeLink id={rule} />
        ) : (
          <Button variant="quiet" icon={Scale} onPress={() => ruling.mutate({ id })}>
            {t('review.comment.ruleForFile')}
          </Button>
        )}
        {!rule && folder && (
          <Button variant="quiet" onPress={() => ruling.mutate({ id, paths: [`${literalGlob(folder)}**`] })}>
            {t('review.comment.ruleForFolder')}
          </Button>
        )}
        {!sent && (
          <Button
            variant="quiet"
            icon={Trash2}
            aria-label={t('review.comment.remove')}
            onPress={() => reportFailure(remove())}
          />
        )}
      </div>
      {withCode && code && <pre>{inOrder(code)}</pre>}
      <Markdown>{text}</Markdown>
      <Problem error={ruling.error} />
    </div>
  );
}
