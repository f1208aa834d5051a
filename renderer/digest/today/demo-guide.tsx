import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Callout } from '#renderer/ui/states.tsx';

export function DemoGuide(): ReactNode {
  const { t } = useTranslation();
  if (useRead('core.status', {}).data?.demoPin === undefined) return null;
  return (
    <Callout tone="accent" icon={Play}>
      <p>{t('today.demo.what')}</p>
      <p>{t('today.demo.try')}</p>
    </Callout>
  );
}
