import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useAddress } from './address.ts';
import styles from './states.module.css';
import { Problem } from './states.tsx';

/** A fault in what it holds shows in its place, until the owner tries again or goes elsewhere. */
export function Contained({ children }: { children: ReactNode }): ReactNode {
  const { screen, tab, item } = useAddress();
  return (
    <ErrorBoundary
      resetKeys={[screen, tab, item]}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <div className={styles.failed}>
          <Problem error={error} onRetry={resetErrorBoundary} />
        </div>
      )}
    >
      {children}
    </ErrorBoundary>
  );
}
