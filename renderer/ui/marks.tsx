import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { childrenInOrder } from './direction.ts';
import styles from './marks.module.css';

export type Tone = 'neutral' | 'accent' | 'attention' | 'danger' | 'success';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, children }: BadgeProps): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {Icon && <Icon aria-hidden />}
      <Clipped>{children}</Clipped>
    </span>
  );
}

export function ToneIcon({
  tone,
  icon: Icon,
  label,
}: {
  tone: Tone;
  icon: LucideIcon;
  label?: string;
}): ReactNode {
  return (
    <Icon className={styles.icon} data-tone={tone} aria-label={label} aria-hidden={label === undefined} />
  );
}

export function Keys({ keys }: { keys: string[] }): ReactNode {
  return (
    <span className={styles.keys}>
      {keys.map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </span>
  );
}

/** Secondary text that keeps to one line: an id, a time, a count. */
export function Faint({ children }: { children: ReactNode }): ReactNode {
  return <span className={styles.faint}>{childrenInOrder(children)}</span>;
}

/** Takes the room that its row has left, and ends in an ellipsis. */
export function Clipped({ children }: { children: ReactNode }): ReactNode {
  return <bdi className={styles.clipped}>{childrenInOrder(children)}</bdi>;
}

/** Stored text beside other text, which it must not reorder. */
export function Isolated({ children }: { children: ReactNode }): ReactNode {
  return <bdi>{childrenInOrder(children)}</bdi>;
}
