import type { ReactNode, Ref } from 'react';
import type { ChangedFile, FileSides } from '#shared/operations/code/changes.ts';

/** What is known of a file beside its patch. One that could not be stored has no patch at all. */
export type FileFacts = Pick<ChangedFile, 'path'> & Partial<ChangedFile>;
export type DiffFile = FileFacts & ChangedFile;

/** Lines of one side of a file, from `line` to `endLine`. */
export interface Lines {
  path: string;
  side: 'old' | 'new';
  line: number;
  endLine: number;
}

/** Something shown under the last of its lines. */
export interface Note {
  id: string;
  at: Lines;
  content: ReactNode;
}

export interface Ticks {
  label: string;
  isTicked: (file: DiffFile) => boolean;
  onTick: (file: DiffFile, isTicked: boolean) => void;
  /** A ticked file is done with, so it folds. */
  folds?: boolean;
}

export interface DiffHandle {
  /** Unfolds a file and goes to it, or to one of its lines. */
  reveal: (path: string, line?: number, side?: Lines['side']) => void;
  focus: () => void;
}

export interface DiffProps {
  patch: string;
  facts?: FileFacts[];
  /** Without it, context does not unfold and images are not shown. */
  readSides?: (path: string) => Promise<FileSides>;
  /** It comes before the first file, and scrolls away. */
  lead?: ReactNode;
  /** Beside the diff's own tools. */
  tools?: ReactNode;
  marksOf?: (file: DiffFile) => ReactNode;
  ticks?: Ticks;
  notes?: Note[];
  /** With it, lines can be selected, by the pointer or the arrow keys. */
  onComment?: (lines: Lines) => void;
  autoFocus?: boolean;
  ref?: Ref<DiffHandle>;
}
