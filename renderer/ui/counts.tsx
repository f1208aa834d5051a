import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import styles from './counts.module.css';

interface Count {
  name: string;
  value: number;
  /** Leads to the list of what is counted. */
  show?: () => void;
}

export function Counts({ counts }: { counts: Count[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <dl className={styles.counts}>
      {counts.map(({ name, value, show }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {show ? (
              <button type="button" aria-label={`${name}: ${value}`} onClick={show}>
                {t('ui.number', { value })}
              </button>
            ) : (
              t('ui.number', { value })
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
