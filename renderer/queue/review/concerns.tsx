import { OctagonAlert, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { inOrder } from '#renderer/ui/direction.ts';
import { Section } from '#renderer/ui/layout.tsx';
import { Isolated, Keys, ToneIcon, type Tone } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Callout } from '#renderer/ui/states.tsx';
import type { Concern } from '#shared/operations/queue/review.ts';
import styles from './review.module.css';

const grave = new Set<Concern['kind']>([
  'secret',
  'test_deleted',
  'test_skipped',
  'assertions_removed',
  'test_failed',
]);
const shownAtFirst = 6;

export function markOf({ kind }: Concern): { tone: Tone; icon: LucideIcon } {
  return grave.has(kind)
    ? { tone: 'danger', icon: OctagonAlert }
    : { tone: 'attention', icon: TriangleAlert };
}

export function ConcernNote({ concern }: { concern: Concern }): ReactNode {
  return <Callout {...markOf(concern)}>{inOrder(worded(concern.text, concern.wording))}</Callout>;
}

export interface ConcernLinks {
  /** The concerns whose file is in the diff. */
  stops: Concern[];
  onGoTo: (concern: Concern) => void;
}

export function Concerns({ concerns, stops, onGoTo }: ConcernLinks & { concerns: Concern[] }): ReactNode {
  const { t } = useTranslation();
  if (concerns.length === 0) return null;
  const rows = concerns.map((concern, index) => {
    const { kind, path, line, text, wording } = concern;
    // The text of `untested` names its files itself.
    const place = path && kind !== 'untested' && <code>{inOrder(line ? `${path}:${line}` : path)}</code>;
    return (
      <li key={index}>
        <ToneIcon {...markOf(concern)} />
        <p>
          {place && stops.includes(concern) ? (
            <button type="button" onClick={() => onGoTo(concern)}>
              {place}
            </button>
          ) : (
            place
          )}{' '}
          <Isolated>{worded(text, wording)}</Isolated>
        </p>
      </li>
    );
  });
  return (
    <Section title={t('review.concerns')} aside={stops.length > 0 && <Keys keys={[']']} />}>
      <div className={styles.concerns}>
        <ul className={styles.marked}>{rows.slice(0, shownAtFirst)}</ul>
        {rows.length > shownAtFirst && (
          <details>
            <summary>{t('queue.reach.more', { count: rows.length - shownAtFirst })}</summary>
            <ul className={styles.marked}>{rows.slice(shownAtFirst)}</ul>
          </details>
        )}
      </div>
    </Section>
  );
}
