// A listbox with an active descendant has the focus and the keys itself, and its options have neither.
// oxlint-disable jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
  type HTMLAttributes,
  type ReactNode,
  memo,
} from 'react';
import { createObservable, useObservable } from '#renderer/transport/observable.ts';
import { useKeys } from './keys.ts';
import { useNavigation } from './navigation.ts';
import styles from './virtual-list.module.css';

const rowsAhead = 20;

/** Where titles wrap, so that each row has to be measured. */
const narrow = matchMedia('(width < 600px)');
const isNarrow = createObservable(narrow.matches);
narrow.addEventListener('change', ({ matches }) => isNarrow.set(matches));

interface Props<Item> {
  label: string;
  items: Item[];
  rowHeight: number;
  loadMore?: () => void;
  /** Whether j and k move in it. Of several lists side by side, one has them. */
  hasKeys?: boolean;
  rowProps?: (item: Item) => HTMLAttributes<HTMLDivElement>;
  children: (item: Item) => ReactNode;
}

function DrawnRow<Item>({ item, draw }: { item: Item; draw: (item: Item) => ReactNode }): ReactNode {
  return draw(item);
}

/** The list renders at every step of a scroll, and the rows that stay need not. */
const RowContent = memo(DrawnRow) as typeof DrawnRow;

/** Its selection is the screen's, and is held by id: rows that arrive or leave never move it. */
export function VirtualList<Item extends { id: string }>(props: Props<Item>): ReactNode {
  const { label, items, rowHeight, loadMore, hasKeys = true, rowProps, children } = props;
  const { screen, item: selected, go, select } = useNavigation();
  const listId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const wraps = useObservable(isNarrow);
  // oxlint-disable-next-line react/incompatible-library -- the build does not use the React Compiler
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    // A measured height stays with its row when others arrive, and is not used at another width.
    getItemKey: wraps ? (index) => (items[index] as Item).id : undefined,
    overscan: 8,
    paddingStart: 4,
    paddingEnd: 4,
  });
  const rows = virtualizer.getVirtualItems();
  const position = items.findIndex((item) => item.id === selected);

  useEffect(() => {
    if ((rows.at(-1)?.index ?? 0) >= items.length - rowsAhead) loadMore?.();
  });

  const revealSelection = useEffectEvent(() => {
    if (position >= 0) virtualizer.scrollToIndex(position);
  });
  useEffect(() => revealSelection(), [selected]);

  // When the selected row leaves the list, the keys go on from the gap that it left.
  const [lastSeen, setLastSeen] = useState({ selected, position });
  if (position >= 0 && (lastSeen.selected !== selected || lastSeen.position !== position))
    setLastSeen({ selected, position });
  const gap = lastSeen.selected === selected ? lastSeen.position : 0;
  const [previous, next] = position >= 0 ? [position - 1, position + 1] : [gap - 1, gap];

  function moveTo(index: number): void {
    const item = items[Math.max(0, Math.min(index, items.length - 1))];
    if (item) select(item.id);
  }
  useKeys(hasKeys ? { j: () => moveTo(next), k: () => moveTo(previous) } : {});
  const targets: Record<string, number> = {
    ArrowDown: next,
    ArrowUp: previous,
    Home: 0,
    End: items.length - 1,
  };

  return (
    <div
      ref={scroller}
      role="listbox"
      aria-label={label}
      aria-activedescendant={rows.some((row) => row.index === position) ? `${listId}${selected}` : undefined}
      tabIndex={0}
      className={styles.list}
      onKeyDown={(event) => {
        const target = targets[event.key];
        if (target === undefined) return;
        event.preventDefault();
        moveTo(target);
      }}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <div
              {...rowProps?.(item)}
              key={item.id}
              ref={wraps ? virtualizer.measureElement : undefined}
              data-index={index}
              data-wraps
              id={`${listId}${item.id}`}
              role="option"
              aria-selected={index === position}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              className={styles.row}
              style={{ [wraps ? 'minHeight' : 'height']: rowHeight, top: start }}
              onClick={() => go(screen, item.id)}
            >
              <RowContent item={item} draw={children} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** The content of a row that has a title over a line of details. */
export function TwoLines({ first, second }: { first: ReactNode; second: ReactNode }): ReactNode {
  return (
    <span className={styles.twoLines}>
      <span data-wraps>{first}</span>
      <span>{second}</span>
    </span>
  );
}
