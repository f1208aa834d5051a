import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { createObservable, useObservable } from '#renderer/transport/observable.ts';
import { Button } from './button.tsx';
import { Problem } from './states.tsx';
import styles from './toast.module.css';

const lastError = createObservable<unknown>(undefined);

/** For a write that has no form to show its error in, such as one made by a key or a drag. */
export function reportFailure(write: Promise<unknown>): void {
  write.then(() => lastError.set(undefined), lastError.set);
}

export function FailureToast(): ReactNode {
  const { t } = useTranslation();
  const error = useObservable(lastError);
  if (!error) return null;
  return (
    <div className={styles.toast}>
      <Problem error={error} />
      <Button variant="quiet" icon={X} aria-label={t('ui.close')} onPress={() => lastError.set(undefined)} />
    </div>
  );
}
