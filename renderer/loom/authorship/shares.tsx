import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { shareNames, totalOf, type Shares } from '#shared/shares.ts';
import styles from './shares.module.css';

export function SharesBar({ shares }: { shares: Shares }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.bar}>
      {shareNames
        .filter((name) => shares[name] > 0)
        .map((name) => (
          <span
            key={name}
            data-share={name}
            title={`${t(`authorship.${name}`)}: ${t('authorship.characters', { count: shares[name] })}`}
            style={{ flexGrow: shares[name] }}
          />
        ))}
    </div>
  );
}

export function SharesLegend({ shares }: { shares: Shares }): ReactNode {
  const { t } = useTranslation();
  return (
    <ul className={styles.legend}>
      {shareNames.map((name) => (
        <li key={name} title={t('authorship.characters', { count: shares[name] })}>
          <span data-share={name} />
          {t(`authorship.${name}`)}{' '}
          <strong>{t('authorship.percent', { share: shares[name] / (totalOf(shares) || 1) })}</strong>
        </li>
      ))}
    </ul>
  );
}
