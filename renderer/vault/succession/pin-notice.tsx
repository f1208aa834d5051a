import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import styles from './succession.module.css';

/** Anyone at the machine can reset the PIN, so every screen says so until the owner has seen it. */
export function PinNotice(): ReactNode {
  const { t } = useTranslation();
  const replaced = useRead('vault.status', {}).data?.pinReplaced;
  if (!replaced) return null;
  const dismiss = (
    <Button onPress={() => reportFailure(call('vault.dismiss', {}))}>{t('succession.dismiss')}</Button>
  );
  return (
    <div className={styles.notice}>
      <Callout tone="danger" icon={ShieldAlert} role="status" action={dismiss}>
        {t(`succession.replacedBy.${replaced.by}`, { at: new Date(replaced.at) })}
      </Callout>
    </div>
  );
}
