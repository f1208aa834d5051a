import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Rows, Section } from '#renderer/ui/layout.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { VaultLock } from './opening.tsx';
import styles from './vault.module.css';

/** Takes no room until the vault holds a secret. */
export function VaultSummary(): ReactNode {
  const { t } = useTranslation();
  const status = useRead('vault.status', {});
  if (!status.error && !status.data?.secrets) return null;
  return (
    <Section title={t('vault.title')}>
      <Loaded query={status}>
        {({ secrets }) => (
          <Rows>
            <li className={styles.row}>
              <span className={styles.count}>{t('vault.secrets', { count: secrets })}</span>
              <VaultLock />
            </li>
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
