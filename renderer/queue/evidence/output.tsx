import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { inOrder } from '#renderer/ui/direction.ts';
import styles from './evidence.module.css';

/** What a program printed. It shows the end, and follows it as it grows. */
export function Output({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that it can be scrolled by key
    <section className={styles.output} aria-label={t('evidence.output')} tabIndex={0}>
      <pre>{inOrder(text.trimEnd())}</pre>
    </section>
  );
}
