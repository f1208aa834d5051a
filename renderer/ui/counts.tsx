import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import styles from './counts.module.css';

export function Counts({ counts }: { counts: { name: string; value: number }[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <dl className={styles.counts}>
      {counts.map(({ name, value }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{t('ui.number', { value })}</dd>
        </div>
      ))}
    </dl>
  );
}
