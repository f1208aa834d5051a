import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Lines } from '#renderer/code/diff/model.ts';
import { call } from '#renderer/transport/call.ts';
import { Button } from '#renderer/ui/button.tsx';
import { confirm, type Question } from '#renderer/ui/dialog.tsx';
import { useDraft } from '#renderer/ui/draft.ts';
import { Checkbox, Field } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Spacer } from '#renderer/ui/layout.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { placeOf } from './comment.tsx';
import styles from './review.module.css';

export const keyOf = ({ path, side, line, endLine }: Lines): string => `${side} ${line} ${endLine} ${path}`;

interface OpenComments {
  places: Lines[];
  open: (at: Lines) => void;
  close: (at: Lines) => void;
  /** The one that is to take the focus. A form is drawn anew whenever it scrolls into sight, and must not take it then. */
  wanted: string | undefined;
  onFocus: () => void;
}

/** The comments that are being written on a work. They outlast a move to other work. */
export function useOpenComments(work: string): OpenComments {
  const [places, setPlaces] = useDraft<Lines[]>(`${work} comments`, []);
  const [wanted, setWanted] = useState<string>();
  const without = (at: Lines): Lines[] => places.filter((other) => keyOf(other) !== keyOf(at));
  return {
    places,
    wanted,
    open(at) {
      setPlaces([...without(at), at]);
      setWanted(keyOf(at));
    },
    close: (at) => setPlaces(without(at)),
    onFocus: () => setWanted(undefined),
  };
}

interface Props {
  work: string;
  at: Lines;
  after: number | undefined;
  writing: OpenComments;
  onLeave: () => void;
}

export function CommentForm({ work, at, after, writing, onLeave }: Props): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useDraft(`${work} comment ${keyOf(at)}`, '');
  const [isRule, setIsRule] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const isBlank = text.trim() === '';

  const isWanted = writing.wanted === keyOf(at);
  useEffect(() => {
    const field = box.current?.querySelector('textarea');
    if (!isWanted || !field) return undefined;
    // The diff gives it its place a moment later, and until then it cannot take the focus.
    const placing = new ResizeObserver(() => field.focus());
    placing.observe(field);
    return () => placing.disconnect();
  }, [isWanted]);

  function close(): void {
    onLeave();
    setText(undefined);
    writing.close(at);
  }
  async function submit(): Promise<void> {
    const { id } = await call('review.comment', { id: work, ...at, after, text });
    if (isRule) reportFailure(call('review.rule', { id }));
    close();
  }
  async function cancel(): Promise<void> {
    const question: Question = t('ui.discard', { returnObjects: true });
    if (isBlank || (await confirm(question))) close();
  }
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void cancel();
  }

  const secondary = (
    <>
      <Checkbox isSelected={isRule} onChange={setIsRule}>
        {t('review.comment.alsoRule')}
      </Checkbox>
      <Spacer />
      <Button onPress={() => void cancel()}>{t('ui.cancel')}</Button>
    </>
  );
  return (
    <div ref={box} className={styles.commentForm} onKeyDownCapture={cancelOnEscape} onFocus={writing.onFocus}>
      <Form submitLabel={t('code.comment')} onSubmit={submit} isDisabled={isBlank} secondary={secondary}>
        <Field
          label={t('review.comment.on', { place: placeOf(at) })}
          rows={2}
          value={text}
          onChange={setText}
        />
      </Form>
    </div>
  );
}
