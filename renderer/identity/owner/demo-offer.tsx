import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { transport } from '#renderer/transport/transport.ts';
import { Button } from '#renderer/ui/button.tsx';
import styles from './owner.module.css';

export function DemoOffer(): ReactNode {
  const { t } = useTranslation();
  const opening = useMutation({ mutationFn: async () => transport.openDemo?.() });
  if (!transport.openDemo) return null;
  return (
    <div className={styles.offer}>
      <p role="status">{t(opening.isSuccess ? 'owner.demoOpens' : 'owner.demoPitch')}</p>
      <Button icon={Play} onPress={() => opening.mutate()}>
        {t('owner.tryDemo')}
      </Button>
    </div>
  );
}
