import type { KeyboardEvent, ReactNode } from 'react';
import { Form as AriaForm } from 'react-aria-components';
import { useAct } from '#renderer/transport/queries.ts';
import { Button } from './button.tsx';
import styles from './form.module.css';
import { Problem } from './states.tsx';

interface Props {
  submitLabel: string;
  /** When it rejects, the form shows why and keeps what was typed. */
  onSubmit: () => Promise<unknown>;
  isDisabled?: boolean;
  /** Buttons before the one that submits. */
  secondary?: ReactNode;
  /** For a form with nothing to type, so that Enter submits it. */
  focusesSubmit?: boolean;
  children: ReactNode;
}

function submitOnModEnter(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.closest('form')?.requestSubmit();
}

export function Form({
  submitLabel,
  onSubmit,
  isDisabled,
  secondary,
  focusesSubmit,
  children,
}: Props): ReactNode {
  const submission = useAct(onSubmit);
  return (
    <AriaForm
      onSubmit={(event) => {
        event.preventDefault();
        if (!isDisabled) submission.mutate();
      }}
    >
      <div className={styles.form} onKeyDownCapture={submitOnModEnter}>
        {children}
        <Problem error={submission.error} />
        <div className={styles.buttons}>
          {secondary}
          <Button
            type="submit"
            autoFocus={focusesSubmit}
            variant="primary"
            isPending={submission.isPending}
            isDisabled={isDisabled}
          >
            {submitLabel}
          </Button>
        </div>
      </div>
    </AriaForm>
  );
}

/** Fields side by side, in equal parts. */
export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.columns}>{children}</div>;
}
