import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { shortened } from '#shared/shortened.ts';
import styles from './markdown.module.css';
import { Markdown } from './markdown.tsx';

const shownAtFirst = 400;

/** For text that stands above something else, which a long one would push out of sight. */
export function FoldedMarkdown({ children }: { children: string }): ReactNode {
  const { t } = useTranslation();
  const [isOpen, setIsOpen] = useState(false);
  if (isOpen || children.length <= shownAtFirst) return <Markdown>{children}</Markdown>;
  return (
    <div>
      <Markdown>{shortened(children, shownAtFirst)}</Markdown>
      <button type="button" className={styles.link} onClick={() => setIsOpen(true)}>
        {t('ui.showMore')}
      </button>
    </div>
  );
}
