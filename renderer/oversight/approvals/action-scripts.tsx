import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { Callout, Loaded } from '#renderer/ui/states.tsx';
import { second } from '#shared/time.ts';
import styles from './approvals.module.css';

export function ActionScripts({ action, waits }: { action: string; waits: boolean }): ReactNode {
  const { t } = useTranslation();
  // A file that changes on disk sends no event.
  const scripts = useRead('approval.scripts', { action }, { refetchInterval: 2 * second });
  return (
    <Loaded query={scripts}>
      {({ changed, scripts: files }) => (
        <div className={styles.scripts}>
          {changed && (
            <Callout tone="attention" icon={FileWarning}>
              {t(waits ? 'approvals.scriptChanged' : 'approvals.scriptChangedSince')}
            </Callout>
          )}
          {files.map(({ path, text, cut }) => (
            <details key={path} open={waits}>
              <summary>
                {t('approvals.script')} <ExactText>{path}</ExactText>
              </summary>
              {text === undefined ? (
                <Faint>{t('approvals.scriptMissing')}</Faint>
              ) : (
                <ExactText>{text}</ExactText>
              )}
              {cut && <Faint>{t('approvals.scriptCut')}</Faint>}
            </details>
          ))}
        </div>
      )}
    </Loaded>
  );
}
