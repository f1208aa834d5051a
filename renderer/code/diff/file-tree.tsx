import { useVirtualizer } from '@tanstack/react-virtual';
import { Check, Folder } from 'lucide-react';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { inOrder } from '#renderer/ui/direction.ts';
import { Clipped, ToneIcon } from '#renderer/ui/marks.tsx';
import styles from './diff.module.css';
import { StatusIcon } from './file-marks.tsx';
import type { ShownFile } from './files.ts';
import type { Ticks } from './model.ts';

const rowHeight = 26;
const indent = 12;

interface Branch {
  name: string;
  depth: number;
  /** Absent for a folder. */
  file?: ShownFile;
}

/** Of files that share the first `offset` characters of their paths. A folder that holds only a folder joins it. */
function branchesOf(files: ShownFile[], offset = 0, depth = 0): Branch[] {
  const groups = Map.groupBy(files, ({ path }) => /^[^/]*\/?/.exec(path.slice(offset))?.[0] ?? '');
  return [...groups].flatMap(([first, members]): Branch[] => {
    if (!first.endsWith('/')) return members.map((file) => ({ name: first, depth, file }));
    let name = first;
    for (const part of members[0]?.path.slice(offset + first.length).match(/[^/]*\//g) ?? []) {
      if (!members.every(({ path }) => path.startsWith(name + part, offset))) break;
      name += part;
    }
    return [{ name: name.slice(0, -1), depth }, ...branchesOf(members, offset + name.length, depth + 1)];
  });
}

interface Props {
  files: ShownFile[];
  current: string | undefined;
  ticks?: Ticks;
  onChoose: (file: ShownFile) => void;
}

export function FileTree({ files, current, ticks, onChoose }: Props): ReactNode {
  const { t } = useTranslation();
  const scroller = useRef<HTMLElement>(null);
  const branches = useMemo(() => branchesOf(files), [files]);
  // oxlint-disable-next-line react/incompatible-library -- the build does not use the React Compiler
  const virtualizer = useVirtualizer({
    count: branches.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    paddingStart: 4,
    paddingEnd: 4,
  });
  const position = branches.findIndex(({ file }) => file?.id === current);
  useEffect(() => virtualizer.scrollToIndex(position), [virtualizer, position]);

  return (
    // It takes the focus, so that it can be scrolled by key. `n` and `p` move in it.
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <section ref={scroller} className={styles.tree} aria-label={t('code.files')} tabIndex={0}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const { name, depth, file } = branches[index] as Branch;
          const style = { top: start, height: rowHeight, paddingInlineStart: 8 + depth * indent };
          if (file === undefined)
            return (
              <div key={index} style={style} title={inOrder(name)}>
                <Folder aria-hidden />
                <Clipped>{name}</Clipped>
              </div>
            );
          return (
            <button
              key={index}
              type="button"
              tabIndex={-1}
              style={style}
              title={inOrder(file.path)}
              aria-current={index === position}
              onClick={() => onChoose(file)}
            >
              <StatusIcon status={file.status} />
              <Clipped>{name}</Clipped>
              {ticks?.isTicked(file) && <ToneIcon tone="success" icon={Check} label={ticks.label} />}
            </button>
          );
        })}
      </div>
    </section>
  );
}
