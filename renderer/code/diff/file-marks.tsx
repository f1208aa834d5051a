import { SquareArrowRight, SquareDot, SquareMinus, SquarePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ToneIcon } from '#renderer/ui/marks.tsx';
import type { ChangedFile } from '#shared/operations/code/changes.ts';
import styles from './file-marks.module.css';

const marks = {
  added: { tone: 'success', icon: SquarePlus },
  deleted: { tone: 'danger', icon: SquareMinus },
  modified: { tone: 'attention', icon: SquareDot },
  renamed: { tone: 'accent', icon: SquareArrowRight },
} as const;

export function StatusIcon({ status }: Pick<ChangedFile, 'status'>): ReactNode {
  const { t } = useTranslation();
  return <ToneIcon {...marks[status]} label={t(`code.status.${status}`)} />;
}

export function LineCounts({ added, removed }: Pick<ChangedFile, 'added' | 'removed'>): ReactNode {
  const { t } = useTranslation();
  return (
    <span className={styles.counts}>
      {added > 0 && <span data-tone="success">+{t('ui.number', { value: added })}</span>}
      {removed > 0 && <span data-tone="danger">−{t('ui.number', { value: removed })}</span>}
    </span>
  );
}
