import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSessionName } from '#renderer/hosts/watch/session-name.tsx';
import { useFieldName } from '#renderer/loom/cards/field-name.ts';
import { inOrder } from '#renderer/ui/direction.ts';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import type { Reply } from '#shared/operations/index.ts';
import type { Passage } from '#shared/operations/loom/authorship.ts';
import styles from './authored-text.module.css';
import { excerpts, isNews } from './excerpts.ts';

function Words({ passage }: { passage: Passage | undefined }): ReactNode {
  const { t } = useTranslation();
  const author = useSessionName(passage?.author ?? '');
  if (passage === undefined)
    return (
      <span className={styles.gap} title={t('authorship.alreadyRead')}>
        …
      </span>
    );
  const { share, removed } = passage;
  const text = inOrder(passage.text);
  if (removed) return <del title={t('authorship.removed')}>{text}</del>;
  if (share === undefined) return text;
  return (
    <span data-share={share} title={`${author} · ${t(`authorship.${share}`)}`}>
      {text}
    </span>
  );
}

interface Props {
  fields: Reply<'authorship.text'>['fields'];
  /** Leaves out what the owner wrote or has read, but for the words around each change. */
  onlyNews?: boolean;
}

/** The source of each text, not its Markdown, so that nothing an agent wrote can hide in markup. */
export function AuthoredText({ fields, onlyNews }: Props): ReactNode {
  const fieldName = useFieldName();
  return (
    <Facts>
      {fields
        .filter(({ passages }) => !onlyNews || passages.some(isNews))
        .map(({ field, passages }) => (
          <Fact key={field} name={fieldName(field)}>
            <p className={styles.text} dir="auto">
              {(onlyNews ? excerpts(passages) : passages).map((passage, index) => (
                <Words key={index} passage={passage} />
              ))}
            </p>
          </Fact>
        ))}
    </Facts>
  );
}
