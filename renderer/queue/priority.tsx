import pLimit from 'p-limit';
import { useState, type HTMLAttributes, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { Summary } from '#shared/cards.ts';
import styles from './queue.module.css';

export const priorities = [0, 1, 2, 3, 4] as const;

const inTurn = pLimit(1);

/** Each waits for the one before and reads the card afresh, so of two quick presses the last holds. */
export function setPriority({ id }: Summary, priority: number | undefined): void {
  reportFailure(
    inTurn(async () => {
      const { version, priority: present } = await call('node.get', { id, withLinks: false });
      if (priority !== present) await call('node.update', { id, version, priority });
    }),
  );
}

export function PriorityMark({ priority }: { priority: number | undefined }): ReactNode {
  return (
    <span className={styles.priority} data-priority={priority}>
      P{priority}
    </span>
  );
}

interface PriorityDrag {
  rowProps: (work: Summary) => HTMLAttributes<HTMLDivElement>;
  targets: ReactNode;
}

/** Work that is dropped on other work takes its priority. While it is dragged, each priority is a target too. */
export function usePriorityDrag(): PriorityDrag {
  const { t } = useTranslation();
  const [dragged, setDragged] = useState<Summary>();
  const dropProps = (priority: number | undefined): HTMLAttributes<HTMLDivElement> => ({
    onDragOver: (event) => dragged && event.preventDefault(),
    onDrop() {
      if (dragged) setPriority(dragged, priority);
      setDragged(undefined);
    },
  });
  return {
    rowProps: (work) => ({
      ...dropProps(work.priority),
      draggable: true,
      onDragStart: () => setDragged(work),
      onDragEnd: () => setDragged(undefined),
    }),
    targets: dragged && (
      <div className={styles.targets}>
        {priorities.map((priority) => (
          <div key={priority} {...dropProps(priority)}>
            {t(`queue.priorities.${priority}`)}
          </div>
        ))}
      </div>
    ),
  };
}
