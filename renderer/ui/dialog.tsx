import { createContext, use, type ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { useTranslation } from 'react-i18next';
import { createObservable, useObservable } from '#renderer/transport/observable.ts';
import { Button } from './button.tsx';
import styles from './dialog.module.css';
import { KeyDepth } from './keys.ts';
import { Problem } from './states.tsx';
import { useTyping } from './typing.ts';

const stack = createObservable<{ id: string; dialog: ReactNode }[]>([]);
const CloseContext = createContext<(() => void) | undefined>(undefined);

/** Closes as the owner does without finishing, which may first take a question. */
const LeaveContext = createContext<() => void>(() => {});

/** A dialog outlives whatever opened it, so a live update never takes a half-typed form away. */
export function showDialog(dialog: ReactNode): void {
  stack.set([...stack.get(), { id: crypto.randomUUID(), dialog }]);
}

export function useCloseDialog(): () => void {
  const close = use(CloseContext);
  return () => close?.();
}

function FailedDialog({ error }: FallbackProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('ui.fault')} isDismissable>
      <Problem error={error} />
      <div className={styles.answers}>
        <CloseButton label="close" />
      </div>
    </Dialog>
  );
}

export function Dialogs(): ReactNode {
  return useObservable(stack).map(({ id, dialog }, index) => (
    <CloseContext key={id} value={() => stack.set(stack.get().filter((shown) => shown.id !== id))}>
      <KeyDepth value={index + 1}>
        <ErrorBoundary FallbackComponent={FailedDialog}>{dialog}</ErrorBoundary>
      </KeyDepth>
    </CloseContext>
  ));
}

interface Props {
  title: string;
  description?: string;
  size?: 'question' | 'small' | 'large' | 'wide';
  /** It holds nothing worth keeping, so a click outside may close it, and nothing is asked. */
  isDismissable?: boolean;
  /** The content fills it, and the title is only spoken. */
  bare?: boolean;
  children: ReactNode;
}

export function Dialog({
  title,
  description,
  size = 'small',
  isDismissable,
  bare,
  children,
}: Props): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const { onInput, hasUnsent } = useTyping();

  async function leave(): Promise<void> {
    const question: Question = t('ui.discard', { returnObjects: true });
    if (isDismissable || !hasUnsent() || (await confirm(question))) close();
  }

  return (
    <ModalOverlay
      isOpen
      isDismissable={isDismissable}
      onOpenChange={() => void leave()}
      className={styles.overlay}
    >
      <Modal className={styles.modal} data-size={size}>
        <AriaDialog aria-label={title} className={bare ? styles.bare : styles.dialog}>
          {!bare && (
            <div className={styles.heading}>
              <Heading slot="title">{title}</Heading>
              {description && <p>{description}</p>}
            </div>
          )}
          <LeaveContext value={() => void leave()}>
            <div className={styles.content} onInput={onInput}>
              {children}
            </div>
          </LeaveContext>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

export function CloseButton({
  label = 'cancel',
  autoFocus,
}: {
  label?: 'cancel' | 'close';
  autoFocus?: boolean;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <Button autoFocus={autoFocus} onPress={use(LeaveContext)}>
      {t(`ui.${label}`)}
    </Button>
  );
}

export interface Question {
  title: string;
  text?: string;
  yes: string;
  /** Default: Cancel. */
  no?: string;
}

function Confirmation({
  title,
  text,
  yes,
  no,
  onAnswer,
}: Question & { onAnswer: (isYes: boolean) => void }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const answering = (isYes: boolean) => (): void => {
    close();
    onAnswer(isYes);
  };
  return (
    <CloseContext value={answering(false)}>
      <Dialog title={title} description={text} size="question">
        <div className={styles.answers}>
          <Button autoFocus onPress={answering(false)}>
            {no ?? t('ui.cancel')}
          </Button>
          <Button variant="danger" onPress={answering(true)}>
            {yes}
          </Button>
        </div>
      </Dialog>
    </CloseContext>
  );
}

/** Asks before something is lost. Enter and Esc both answer no. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => showDialog(<Confirmation {...question} onAnswer={resolve} />));
}
