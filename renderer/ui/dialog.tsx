import { createContext, use, type ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { createObservable, useObservable } from '#renderer/transport/observable.ts';
import { Button } from './button.tsx';
import styles from './dialog.module.css';

const stack = createObservable<{ id: string; dialog: ReactNode }[]>([]);
const CloseContext = createContext<(() => void) | undefined>(undefined);

/** A dialog outlives whatever opened it, so a live update never takes a half-typed form away. */
export function showDialog(dialog: ReactNode): void {
  stack.set([...stack.get(), { id: crypto.randomUUID(), dialog }]);
}

export function useCloseDialog(): () => void {
  const close = use(CloseContext);
  return () => close?.();
}

export function Dialogs(): ReactNode {
  return useObservable(stack).map(({ id, dialog }) => (
    <CloseContext key={id} value={() => stack.set(stack.get().filter((shown) => shown.id !== id))}>
      {dialog}
    </CloseContext>
  ));
}

interface Props {
  title: string;
  description?: string;
  size?: 'small' | 'large' | 'wide';
  /** It holds nothing typed, so a click outside may close it. */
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
  const close = useCloseDialog();
  return (
    <ModalOverlay isOpen isDismissable={isDismissable} onOpenChange={close} className={styles.overlay}>
      <Modal className={styles.modal} data-size={size}>
        <AriaDialog aria-label={title} className={bare ? styles.bare : styles.dialog}>
          {!bare && (
            <div className={styles.heading}>
              <Heading slot="title">{title}</Heading>
              {description && <p>{description}</p>}
            </div>
          )}
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

export function CloseButton({ label = 'cancel' }: { label?: 'cancel' | 'close' }): ReactNode {
  const { t } = useTranslation();
  return <Button onPress={useCloseDialog()}>{t(`ui.${label}`)}</Button>;
}
