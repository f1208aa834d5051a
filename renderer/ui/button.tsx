import type { LucideIcon } from 'lucide-react';
import { useRef, type ReactNode, type RefObject } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import styles from './button.module.css';
import { useKeys } from './keys.ts';

interface Props extends Omit<ButtonProps, 'children' | 'className' | 'onPress'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Moves the focus here, and no more: what must not happen by accident takes a second key. */
  focusKey?: string;
  /** Presses it. Never for what approves, lands or discards. */
  shortcut?: string;
  onPress?: () => void;
  children?: ReactNode;
}

function FocusKey({ name, target }: { name: string; target: RefObject<HTMLElement | null> }): ReactNode {
  useKeys({ [name]: () => target.current?.focus() });
  return <kbd aria-hidden>⇧{name}</kbd>;
}

function Shortcut({ name, perform }: { name: string; perform: (() => void) | undefined }): ReactNode {
  useKeys({ [name]: perform });
  return <kbd aria-hidden>{name === name.toLowerCase() ? name : `⇧${name}`}</kbd>;
}

export function Button({
  variant = 'plain',
  icon: Icon,
  focusKey,
  shortcut,
  children,
  ...props
}: Props): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  return (
    <AriaButton
      {...props}
      ref={ref}
      className={styles.button}
      data-variant={variant}
      data-icon-only={!children}
    >
      {Icon && <Icon aria-hidden />}
      {children}
      {focusKey && <FocusKey name={focusKey} target={ref} />}
      {shortcut && <Shortcut name={shortcut} perform={props.isDisabled ? undefined : props.onPress} />}
    </AriaButton>
  );
}
