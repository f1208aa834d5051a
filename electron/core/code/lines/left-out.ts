import { isBinary } from '#core/code/changes/merge.ts';
import { isLockFile } from '#core/code/trees/generated.ts';
import { isCache } from '#core/code/trees/rebuildable.ts';
import { limits } from '#shared/limits.ts';
import type { LeftOutCause } from '#shared/vocabulary.ts';

const outputFolders = new Set(['dist', 'vendor']);

/** What generators put in a comment at the top. */
const generatedMark = /^\W*(@generated\b|.*\b(auto-?)?generated\b.*\bdo not (edit|modify)\b)/im;
const linesOfHeading = 5;

/** A lock file, or what is installed or built. Nothing is kept of these, whatever the repository's attributes say. */
export const isNeverTraced = (path: string): boolean =>
  isLockFile(path) ||
  isCache(path) ||
  path
    .split('/')
    .slice(0, -1)
    .some((name) => outputFolders.has(name));

export function lineCountOf(content: Buffer): number {
  let count = 0;
  for (let at = 0; at < content.length; at = content.indexOf(10, at) + 1 || content.length) count++;
  return count;
}

/** Why a content has no lines to speak of. Undefined is one that was too large to be read. */
export function whyUntraceable(content: Buffer | undefined): LeftOutCause | undefined {
  if (content === undefined) return 'too_large';
  if (isBinary(content)) return 'binary';
  return lineCountOf(content) > limits.tracedFileLines ? 'too_large' : undefined;
}

export function whyLeftOut(content: Buffer | undefined): LeftOutCause | undefined {
  const heading = content?.toString('latin1', 0, 1000).split('\n', linesOfHeading).join('\n') ?? '';
  return whyUntraceable(content) ?? (generatedMark.test(heading) ? 'generated' : undefined);
}
