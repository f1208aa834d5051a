import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import { memo, useCallback, useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { readAhead, useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Loaded, Problem } from '#renderer/ui/states.tsx';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import type { Input } from '#shared/operations/index.ts';
import { Entry } from './entry.tsx';
import styles from './launches.module.css';

/** A page in sight is read again at each new entry, so it is small. */
const pageSize = 50;
const usualHeight = 32;
/** So near to the end, it still follows. */
const endMargin = 48;

function pageAt(id: string, position: number): Input<'launch.transcript'> {
  return { id, cursor: String(position - (position % pageSize)), limit: pageSize };
}

interface RowProps extends Pick<Launch, 'id' | 'folder'> {
  position: number;
  isFlipped: boolean;
  onFlip: (position: number) => void;
}

const Row = memo(function Row({ id, folder, position, isFlipped, onFlip }: RowProps): ReactNode {
  const { data, error, refetch } = useRead('launch.transcript', pageAt(id, position));
  const entry = data?.items[position % pageSize];
  if (!entry && error) return <Problem error={error} onRetry={refetch} />;
  if (!entry) return <div style={{ height: usualHeight }} />;
  return (
    <div className={styles.entry} data-kind={entry.kind}>
      <Entry entry={entry} folder={folder} isFlipped={isFlipped} onFlip={() => onFlip(position)} />
    </div>
  );
});

function Entries({ launch: { id, folder }, total }: { launch: Launch; total: number }): ReactNode {
  const { t } = useTranslation();
  const scroller = useRef<HTMLElement>(null);
  const [flipped, setFlipped] = useState<Record<number, boolean>>({});
  const flip = useCallback(
    (position: number) => setFlipped((before) => ({ ...before, [position]: !before[position] })),
    [],
  );
  // oxlint-disable-next-line react/incompatible-library -- the build does not use the React Compiler
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => usualHeight,
    initialOffset: () => total * usualHeight,
    anchorTo: 'end',
    followOnAppend: true,
    scrollEndThreshold: endMargin,
    overscan: 6,
    paddingStart: 12,
    paddingEnd: 12,
  });
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    let height = element.clientHeight;
    // The box below it grows, which must not count as scrolling up.
    const observer = new ResizeObserver(() => {
      if (virtualizer.isAtEnd(endMargin + height - element.clientHeight)) virtualizer.scrollToEnd();
      height = element.clientHeight;
    });
    observer.observe(element);
    virtualizer.scrollToEnd();
    return () => observer.disconnect();
  }, [virtualizer]);

  const rows = virtualizer.getVirtualItems();
  const page = Math.floor((rows[0]?.index ?? total) / pageSize);
  useEffect(() => {
    for (const near of [page - 1, page + 1, page + 2])
      if (near >= 0 && near * pageSize < total) readAhead('launch.transcript', pageAt(id, near * pageSize));
  }, [id, page, total]);

  return (
    <div className={styles.transcript}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that it can be scrolled by key */}
      <section ref={scroller} aria-label={t('launches.transcript')} tabIndex={0}>
        <div style={{ height: virtualizer.getTotalSize() }}>
          {rows.map(({ index, start }) => (
            <div key={index} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
              <Row
                id={id}
                folder={folder}
                position={index}
                isFlipped={flipped[index] ?? false}
                onFlip={flip}
              />
            </div>
          ))}
        </div>
      </section>
      {(rows.at(-1)?.index ?? total) < total - 1 && (
        <Button icon={ArrowDown} onPress={() => virtualizer.scrollToEnd()}>
          {t('launches.toEnd')}
        </Button>
      )}
    </div>
  );
}

/** Only the pages in sight are read, so its length costs nothing. */
export function Transcript({ launch }: { launch: Launch }): ReactNode {
  const pastTheEnd = { id: launch.id, cursor: String(2 ** 31), limit: 1 };
  return (
    <Loaded query={useRead('launch.transcript', pastTheEnd, { gcTime: 0 })}>
      {({ total }) => <Entries launch={launch} total={total} />}
    </Loaded>
  );
}
