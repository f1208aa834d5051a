import { Square, SquareCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FoldedMarkdown } from '#renderer/ui/folded-markdown.tsx';
import { Section } from '#renderer/ui/layout.tsx';
import { Isolated, ToneIcon } from '#renderer/ui/marks.tsx';
import type { LoomNode } from '#shared/cards.ts';
import { Claimed, Observed } from '../evidence/evidence.tsx';
import { Comment, isInPlace } from './comment.tsx';
import { Concerns, type ConcernLinks } from './concerns.tsx';
import type { Reviewed } from './model.ts';
import styles from './review.module.css';

function Asked({ work: { title, body, criteria = [], met = [] } }: { work: LoomNode }): ReactNode {
  const { t } = useTranslation();
  return (
    <Section title={t('queue.tab.brief')}>
      <strong>
        <Isolated>{title}</Isolated>
      </strong>
      {body && <FoldedMarkdown>{body}</FoldedMarkdown>}
      {criteria.length > 0 && (
        <ul className={styles.marked} aria-label={t('queue.field.criteria')}>
          {criteria.map((criterion, index) => (
            <li key={index}>
              {met.includes(index + 1) ? (
                <ToneIcon tone="neutral" icon={SquareCheck} label={t('review.met')} />
              ) : (
                <ToneIcon tone="attention" icon={Square} label={t('review.unmet')} />
              )}
              <Isolated>{criterion}</Isolated>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

/** What comes before the first file. */
export function Overview({
  work,
  review,
  children,
  ...links
}: Reviewed & ConcernLinks & { children: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const { concerns, proofs, comments } = review;
  const earlier = comments.filter((comment) => !isInPlace(comment));
  return (
    <div className={styles.overview}>
      <Concerns concerns={concerns} {...links} />
      <div className={styles.columns}>
        <Asked work={work} />
        <Section title={t('evidence.title')}>
          {proofs.length === 0 && <p>{t('evidence.none')}</p>}
          {proofs.map((proof) => (
            <Observed key={proof.command} observed={proof} />
          ))}
          <Claimed work={work} />
        </Section>
      </div>
      {earlier.length > 0 && (
        <Section title={t('review.earlier')}>
          {earlier.map((comment) => (
            <Comment key={comment.id} comment={comment} withCode />
          ))}
        </Section>
      )}
      {children}
    </div>
  );
}
