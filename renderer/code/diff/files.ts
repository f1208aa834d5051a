import { processPatch, type ChangeTypes, type FileDiffMetadata } from '@pierre/diffs';
import { inOrder } from '#renderer/ui/direction.ts';
import type { DiffFile, FileFacts } from './model.ts';

export interface ShownFile extends DiffFile {
  /** Its path, unless it stands twice: git shows a file that became a link as deleted and then added. */
  id: string;
  diff: FileDiffMetadata;
}

const statuses: Record<ChangeTypes, DiffFile['status']> = {
  new: 'added',
  deleted: 'deleted',
  change: 'modified',
  'rename-pure': 'renamed',
  'rename-changed': 'renamed',
};

export function readPatch(patch: string): FileDiffMetadata[] {
  return processPatch(patch).files.map((diff) => ({
    ...diff,
    additionLines: diff.additionLines.map(inOrder),
    deletionLines: diff.deletionLines.map(inOrder),
  }));
}

function withoutLines(name: string): FileDiffMetadata {
  return {
    name,
    type: 'new',
    hunks: [],
    isPartial: true,
    additionLines: [],
    deletionLines: [],
    splitLineCount: 0,
    unifiedLineCount: 0,
    additionCharacterCount: 0,
    deletionCharacterCount: 0,
  };
}

/** Every file of the patch or of the facts, by path. */
export function filesOf(diffs: FileDiffMetadata[], facts: FileFacts[] = []): ShownFile[] {
  const known = new Map(facts.map((file) => [file.path, file]));
  const named = new Set(diffs.flatMap(({ name, prevName }) => [name, prevName]));
  const patched = diffs.map((diff, index): ShownFile => {
    const sum = (side: 'additionLines' | 'deletionLines'): number =>
      diff.hunks.reduce((total, hunk) => total + hunk[side], 0);
    return {
      ...known.get(diff.name),
      id: diffs[index - 1]?.name === diff.name ? `${diff.name}/` : diff.name,
      path: diff.name,
      from: diff.prevName === diff.name ? undefined : diff.prevName,
      status: statuses[diff.type],
      added: sum('additionLines'),
      removed: sum('deletionLines'),
      diff,
    };
  });
  const others = facts
    .filter(({ path }) => !named.has(path))
    .map((file): ShownFile => ({
      status: 'modified',
      added: 0,
      removed: 0,
      ...file,
      id: file.path,
      diff: withoutLines(file.path),
    }));
  return [...patched, ...others].sort((one, other) => (one.id < other.id ? -1 : 1));
}
