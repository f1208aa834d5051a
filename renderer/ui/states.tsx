import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { Button } from './button.tsx';
import { inOrder } from './direction.ts';
import { ToneIcon, type Tone } from './marks.tsx';
import { explain } from './messages/words.ts';
import styles from './states.module.css';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  /** The command by which an agent fills this place. */
  command?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, command, children }: EmptyProps): ReactNode {
  return (
    <div className={styles.empty}>
      <Icon aria-hidden />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {command && <code>{command}</code>}
      {children && <div className={styles.buttons}>{children}</div>}
    </div>
  );
}

export function Loading(): ReactNode {
  const { t } = useTranslation();
  return <output className={styles.loading}>{t('ui.loading')}…</output>;
}

interface CalloutProps {
  tone: Tone;
  icon: LucideIcon;
  role?: 'alert' | 'status';
  action?: ReactNode;
  children: ReactNode;
}

export function Callout({ tone, icon, role, action, children }: CalloutProps): ReactNode {
  return (
    <div className={styles.callout} data-tone={tone} role={role}>
      <ToneIcon tone={tone} icon={icon} />
      <div>{children}</div>
      {action}
    </div>
  );
}

export function Problem({ error, onRetry }: { error: unknown; onRetry?: () => unknown }): ReactNode {
  const { t } = useTranslation();
  if (!error) return null;
  const { text, advice } = explain(error);
  const retry = onRetry && <Button onPress={() => void onRetry()}>{t('ui.retry')}</Button>;
  return (
    <Callout tone="danger" icon={CircleAlert} role="alert" action={retry}>
      <p>{inOrder(text)}</p>
      {advice && <p className={styles.hint}>{inOrder(advice)}</p>}
    </Callout>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** When a refresh fails, what was shown stays under the error, and so does anything typed into it. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      {query.error && (
        <div className={styles.failed}>
          <Problem error={query.error} onRetry={query.refetch} />
        </div>
      )}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}

export function Progress({ label, done, total }: { label: string; done: number; total: number }): ReactNode {
  return (
    <ProgressBar aria-label={label} className={styles.progress} value={done} maxValue={total || 1}>
      {({ percentage }) => (
        <>
          {label}
          <div>
            <div style={{ width: `${percentage ?? 0}%` }} />
          </div>
        </>
      )}
    </ProgressBar>
  );
}
