import type { CodeViewLineSelection } from '@pierre/diffs';
import { useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { firstRow, isInSight, selecting, stepped, type View } from './cursor.ts';
import type { ShownFile } from './files.ts';
import type { Lines, Ticks } from './model.ts';
import { librarySides, linesOf } from './rows.ts';

export interface Reading {
  /** The file that the keys act on. */
  current: ShownFile | undefined;
  selection: CodeViewLineSelection | null;
  select: (selection: CodeViewLineSelection | null) => void;
  isFolded: (file: ShownFile) => boolean;
  toggleFold: (file: ShownFile) => void;
  goTo: (file: ShownFile | undefined) => void;
  reveal: (file: ShownFile, line?: number, side?: Lines['side']) => void;
  bringIntoSight: (selection: CodeViewLineSelection) => void;
  showWhole: (file: ShownFile) => void;
  followScroll: () => void;
  moveByLine: (event: KeyboardEvent) => void;
  linesIn: (selection: CodeViewLineSelection | null) => Lines | undefined;
}

/** Where the owner is in a diff: the file, the lines that are selected, and what is folded. */
export function useReading(
  files: ShownFile[],
  view: () => View | undefined,
  ticks: Ticks | undefined,
): Reading {
  const [currentId, setCurrentId] = useState<string>();
  const [selection, setSelection] = useState<CodeViewLineSelection | null>(null);
  // A fold by hand holds until the file is ticked or unticked.
  const [byHand, setByHand] = useState(new Map<string, { isFolded: boolean; wasDone: boolean }>());
  const current = files.find(({ id }) => id === currentId) ?? files[0];

  const isDone = (file: ShownFile): boolean => Boolean(ticks?.folds && ticks.isTicked(file));
  function isFolded(file: ShownFile): boolean {
    const chosen = byHand.get(file.id);
    return chosen?.wasDone === isDone(file) ? chosen.isFolded : isDone(file) || file.generated === true;
  }
  function fold(file: ShownFile, folded: boolean): void {
    setByHand(new Map(byHand).set(file.id, { isFolded: folded, wasDone: isDone(file) }));
    setCurrentId(file.id);
  }
  function select(chosen: CodeViewLineSelection | null): void {
    setSelection(chosen);
    if (chosen) setCurrentId(chosen.id);
  }
  function goTo(file: ShownFile | undefined): void {
    if (file === undefined) return;
    setCurrentId(file.id);
    setSelection(null);
    view()?.scrollTo({ type: 'item', id: file.id, align: 'start' });
  }
  function bringIntoSight({ id, range: { end, side, endSide = side } }: CodeViewLineSelection): void {
    const file = files.find((each) => each.id === id);
    if (file && isFolded(file)) flushSync(() => fold(file, false));
    view()?.scrollTo({ type: 'line', id, lineNumber: end, side: endSide, align: 'nearest', offset: 40 });
  }

  return {
    bringIntoSight,
    current,
    selection,
    select,
    isFolded,
    goTo,
    toggleFold: (file) => fold(file, !isFolded(file)),

    reveal(file, line, named = 'new') {
      flushSync(() => fold(file, false));
      if (line === undefined) return goTo(file);
      const side = librarySides[named];
      select(selecting(file.id, { line, side }));
      view()?.scrollTo({ type: 'line', id: file.id, lineNumber: line, side, align: 'center' });
    },

    showWhole(file) {
      flushSync(() => fold(file, false));
      const shown = view()
        ?.getRenderedItems()
        .find(({ id }) => id === file.id);
      if (shown?.type !== 'diff') return;
      for (let gap = 0; gap <= file.diff.hunks.length; gap++)
        shown.instance.expandHunk(gap, 'both', Infinity);
    },

    followScroll() {
      const shown = view();
      if (!shown || !current || isInSight(shown, current.id)) return;
      const top = shown.getScrollAnchor(shown.getScrollTop());
      if (top) setCurrentId(top.id);
    },

    moveByLine({ key, shiftKey }) {
      const shown = view();
      if (!shown || !current) return;
      const open = files.filter((file) => !isFolded(file));
      const {
        end: line = 0,
        side: startSide = 'additions',
        endSide: side = startSide,
      } = selection?.range ?? {};
      const next =
        selection && isInSight(shown, selection.id, { line, side })
          ? stepped(selection, open, key === 'ArrowDown' ? 1 : -1, shiftKey)
          : firstRow(
              shown,
              open.filter(({ id }) => id >= current.id),
            );
      if (next === undefined) return;
      select(next);
      bringIntoSight(next);
    },

    linesIn(chosen) {
      const file = files.find(({ id }) => id === chosen?.id);
      return file && chosen ? linesOf(file.path, file.diff, chosen.range) : undefined;
    },
  };
}
