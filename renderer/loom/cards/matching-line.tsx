import type { ReactNode } from 'react';
import { Clipped } from '#renderer/ui/marks.tsx';
import styles from './matching-line.module.css';

/** Why a search found a card whose title does not say. */
export function MatchingLine({ card }: { card: { id: string; match?: string } }): ReactNode {
  if (card.match === undefined) return null;
  return (
    <span className={styles.line}>
      <Clipped>{card.match}</Clipped>
    </span>
  );
}
