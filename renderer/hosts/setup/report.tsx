import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Reason } from '#renderer/ui/reason.tsx';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import styles from './setup.module.css';

export function Files({ files }: Pick<SetupReport, 'files'>): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.files}>
      {files.map(({ path, change, content, problem, problemWording }) => (
        <details key={path} open={problem !== undefined}>
          <summary>
            <code>{path}</code>
            <Badge tone={problem ? 'danger' : change === 'unchanged' ? 'success' : 'neutral'}>
              {t(`setup.change.${change}`)}
            </Badge>
          </summary>
          <pre>{problem ? worded(problem, problemWording) : (content ?? t('setup.inPlace'))}</pre>
        </details>
      ))}
    </div>
  );
}

/** A step that several hosts share is listed once, where the last of them has it. */
export function NextSteps({ reports }: { reports: Pick<SetupReport, 'next' | 'nextWording'>[] }): ReactNode {
  const { t } = useTranslation();
  const steps = reports
    .flatMap(({ next, nextWording }) => next.map((step, index) => worded(step, nextWording?.[index])))
    .filter((step, index, all) => all.lastIndexOf(step) === index);
  return (
    <section className={styles.next}>
      <h2>{t('setup.next')}</h2>
      <ul>
        {steps.map((step) => (
          <li key={step}>
            <Reason message={step} />
          </li>
        ))}
      </ul>
    </section>
  );
}
