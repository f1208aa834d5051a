import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge, ToneIcon } from '#renderer/ui/marks.tsx';
import type { Summary } from '#shared/cards.ts';

/** What sets a node apart from an ordinary one in force. */
export function Standing({ node: { status, environment, confidential } }: { node: Summary }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      {confidential && <ToneIcon tone="neutral" icon={Lock} label={t('cards.confidential')} />}
      {environment === 'production' && <Badge tone="danger">{t('cards.environment.production')}</Badge>}
      {status === 'proposed' && <Badge tone="attention">{t('cards.status.proposed')}</Badge>}
      {status === 'retired' && <Badge>{t('cards.status.retired')}</Badge>}
    </>
  );
}
