import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import styles from './authorship.module.css';

const kinds = ['human', 'aiReviewed', 'aiUnreviewed', 'imported'] as const;

export function AuthorshipBar(): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('stats.authorship', {})}>
      {(shares) => {
        const total = kinds.reduce((sum, kind) => sum + shares[kind], 0);
        return (
          <figure className={styles.ratio} aria-label={t('authorship.ratio')}>
            <div className={styles.bar}>
              {kinds.map(
                (kind) =>
                  shares[kind] > 0 && (
                    <span key={kind} data-share={kind} style={{ flexGrow: shares[kind] }} />
                  ),
              )}
            </div>
            <ul className={styles.legend}>
              {kinds.map((kind) => (
                <li key={kind} title={t('authorship.characters', { count: shares[kind] })}>
                  <span data-share={kind} />
                  {t(`authorship.${kind}`)}{' '}
                  <strong>{t('authorship.percent', { share: shares[kind] / (total || 1) })}</strong>
                </li>
              ))}
            </ul>
          </figure>
        );
      }}
    </Loaded>
  );
}
