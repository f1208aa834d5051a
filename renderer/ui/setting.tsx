import type { ReactNode } from 'react';
import styles from './setting.module.css';

export function Settings({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.group}>{children}</div>;
}

interface Props {
  title: ReactNode;
  text?: ReactNode;
  /** What changes it. */
  children?: ReactNode;
}

export function Setting({ title, text, children }: Props): ReactNode {
  return (
    <div className={styles.setting}>
      <div className={styles.words}>
        <h3>{title}</h3>
        {text && <p>{text}</p>}
      </div>
      <div className={styles.controls}>{children}</div>
    </div>
  );
}
