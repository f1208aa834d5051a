import { FileDiff } from '@pierre/diffs/react';
import { useMemo, type ReactNode } from 'react';
import styles from './diff.module.css';
import { readPatch } from './files.ts';
import { fixedOptions } from './library.ts';

const { theme, preferredHighlighter, unsafeCSS, overflow, diffIndicators, lineDiffType } = fixedOptions;
const options = {
  theme,
  preferredHighlighter,
  unsafeCSS,
  overflow,
  diffIndicators,
  lineDiffType,
  diffStyle: 'unified',
  hunkSeparators: 'simple',
  disableFileHeader: true,
  disableLineNumbers: true,
} as const;

export function Excerpt({ patch }: { patch: string }): ReactNode {
  const diffs = useMemo(() => readPatch(patch), [patch]);
  return (
    <div className={styles.excerpt}>
      {diffs.map((diff, index) => (
        <FileDiff key={index} fileDiff={diff} options={options} />
      ))}
    </div>
  );
}
