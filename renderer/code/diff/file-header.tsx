import { ChevronDown, ChevronRight, UnfoldVertical, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#renderer/ui/button.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import styles from './diff.module.css';
import { LineCounts, StatusIcon } from './file-marks.tsx';
import type { ShownFile } from './files.ts';
import type { Ticks } from './model.ts';

const modes: Partial<Record<string, 'executable' | 'link'>> = { 100755: 'executable', 120000: 'link' };

function Kind({ file: { unstored, binary, generated, diff } }: { file: ShownFile }): ReactNode {
  const { t } = useTranslation();
  const { mode = '', prevMode, type } = diff;
  const special = (prevMode !== undefined || type === 'new') && modes[mode];
  return (
    <>
      {unstored && <Badge tone="attention">{t(`code.unstored.${unstored}`)}</Badge>}
      {binary && <Badge>{t('code.kind.binary')}</Badge>}
      {generated && <Badge>{t('code.kind.generated')}</Badge>}
      {special && <Badge>{t(`code.kind.${special}`)}</Badge>}
      {prevMode !== undefined && !special && <Badge>{t('code.kind.notExecutable')}</Badge>}
    </>
  );
}

interface Props {
  file: ShownFile;
  isCurrent: boolean;
  isFolded: boolean;
  onFold: () => void;
  onShowWhole?: () => void;
  ticks?: Ticks;
  children?: ReactNode;
}

export function FileHeader({
  file,
  isCurrent,
  isFolded,
  onFold,
  onShowWhole,
  ticks,
  children,
}: Props): ReactNode {
  const { t } = useTranslation();
  const path = inOrder(file.path);
  const name = file.from === undefined ? path : `${inOrder(file.from)} → ${path}`;
  return (
    <div className={styles.header} role="group" aria-label={path} aria-current={isCurrent}>
      <Button
        variant="quiet"
        icon={isFolded ? ChevronRight : ChevronDown}
        aria-label={t('code.fold')}
        aria-expanded={!isFolded}
        onPress={onFold}
      />
      <StatusIcon status={file.status} />
      <span className={styles.path} title={name}>
        <bdi dir="ltr">{name}</bdi>
      </span>
      <span className={styles.marks}>
        <Kind file={file} />
        {file.sharedWith && (
          <Badge tone="attention" icon={Users}>
            {t('code.sharedWith', { others: file.sharedWith.join(', ') })}
          </Badge>
        )}
        {children}
      </span>
      <LineCounts {...file} />
      {onShowWhole && (
        <Button
          variant="quiet"
          icon={UnfoldVertical}
          aria-label={t('code.keys.whole')}
          onPress={onShowWhole}
        />
      )}
      {ticks && (
        <Checkbox isSelected={ticks.isTicked(file)} onChange={(isTicked) => ticks.onTick(file, isTicked)}>
          {ticks.label}
        </Checkbox>
      )}
    </div>
  );
}
