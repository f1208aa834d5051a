import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import styles from './shares.module.css';
import { SharesBar, SharesLegend } from './shares.tsx';

export function AuthorshipBar(): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('stats.authorship', {})}>
      {(shares) => (
        <figure className={styles.ratio} aria-label={t('authorship.ratio')}>
          <SharesBar shares={shares} />
          <SharesLegend shares={shares} />
        </figure>
      )}
    </Loaded>
  );
}
