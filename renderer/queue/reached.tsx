import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NodeLine } from '#renderer/loom/cards/card-marks.tsx';
import { Rows, Section } from '#renderer/ui/layout.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import type { Reached } from '#shared/operations/queue/work.ts';
import styles from './queue.module.css';

/** The other work that an action would change. */
export function ReachedWork({
  title,
  reached: { items, count },
}: {
  title: string;
  reached: Reached;
}): ReactNode {
  const { t } = useTranslation();
  if (count === 0) return null;
  const hidden = count - items.length;
  return (
    <Section title={title} aside={hidden > 0 && <Faint>{t('queue.reach.more', { count: hidden })}</Faint>}>
      <Rows>
        {items.map((work) => (
          <li key={work.id} className={styles.reached}>
            <NodeLine node={work} />
          </li>
        ))}
      </Rows>
    </Section>
  );
}
