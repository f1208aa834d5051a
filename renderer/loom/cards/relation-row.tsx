import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { Button } from '#renderer/ui/button.tsx';
import { LinkRow } from '#renderer/ui/layout.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { Summary } from '#shared/cards.ts';
import type { Input } from '#shared/operations/index.ts';
import { NodeLine } from './card-marks.tsx';
import styles from './relation-row.module.css';

interface Props {
  link: Input<'link.remove'>;
  /** The end of the link that is not the card on screen. */
  other: Summary;
  isRemovable: boolean;
}

export function RelationRow({ link, other, isRemovable }: Props): ReactNode {
  const { t } = useTranslation();
  const remove = isRemovable ? (
    <Button
      variant="quiet"
      icon={X}
      aria-label={t('cards.unlink', { id: other.id })}
      onPress={() => reportFailure(call('link.remove', link))}
    />
  ) : (
    <span className={styles.gap} />
  );
  return (
    <LinkRow to={other.id} action={remove}>
      <span className={styles.relation}>
        {t(`cards.${link.to === other.id ? 'outgoing' : 'incoming'}.${link.relation}`)}
      </span>
      <NodeLine node={other} />
    </LinkRow>
  );
}
