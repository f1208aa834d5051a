import type { ReactNode } from 'react';
import logo from '#renderer/ui/logo.svg';
import styles from './owner.module.css';

interface Props {
  title: string;
  text?: string;
  steps?: ReactNode;
  /** Below the card. */
  aside?: ReactNode;
  children: ReactNode;
}

/** The frame of everything that comes before the workspace. */
export function Welcome({ title, text, steps, aside, children }: Props): ReactNode {
  return (
    <main className={styles.welcome}>
      <img src={logo} alt="Telar" />
      {steps}
      <div className={styles.card}>
        <header>
          <h1>{title}</h1>
          {text && <p>{text}</p>}
        </header>
        {children}
      </div>
      {aside}
    </main>
  );
}
