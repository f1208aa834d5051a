import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { Ratio, useTextScale } from './shares.tsx';

export function AuthorshipBar(): ReactNode {
  const { t } = useTranslation();
  const scale = useTextScale();
  return (
    <Loaded query={useRead('stats.authorship', {})}>
      {(shares) => <Ratio label={t('authorship.ratio')} scale={scale} shares={shares} />}
    </Loaded>
  );
}
