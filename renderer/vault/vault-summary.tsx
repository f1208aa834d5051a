import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Rows, Section } from '#renderer/ui/layout.tsx';
import { Badge, Clipped } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { VaultLock } from './opening.tsx';
import styles from './vault.module.css';

export function VaultSummary(): ReactNode {
  const { t } = useTranslation();
  return (
    <Section title={t('vault.title')}>
      <Loaded query={useRead('vault.status', {})}>
        {({ secrets, succession }) => (
          <Rows>
            <li className={styles.row}>
              <Clipped>{t('vault.secrets', { count: secrets })}</Clipped>
              {secrets > 0 && !succession && <Badge tone="attention">{t('succession.notChosen')}</Badge>}
              <VaultLock />
            </li>
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
