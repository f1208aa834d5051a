import type { CodeViewDiffItem, DiffLineAnnotation } from '@pierre/diffs';
import type { ShownFile } from './files.ts';
import type { Note } from './model.ts';
import { librarySides } from './rows.ts';

type Item = CodeViewDiffItem<Note['id']>;

/** A file's pictures hang on it as a note with this id. */
export const imagesNote = 'images';

const lastItems = new WeakMap<object, { shape: string; item: Item }>();
let versions = 0;

/** The library lays a file out again when its version changes, so that is only when its lines, notes or fold do. */
export function itemOf({ id, diff }: ShownFile, collapsed: boolean, notes: Note[], hasImages: boolean): Item {
  const annotations = notes.map(({ id: metadata, at }): DiffLineAnnotation<string> => ({
    side: librarySides[at.side],
    lineNumber: at.endLine,
    metadata,
  }));
  if (hasImages)
    annotations.unshift({
      side: diff.type === 'deleted' ? 'deletions' : 'additions',
      lineNumber: 0,
      metadata: imagesNote,
    });
  const shape = JSON.stringify([collapsed, annotations]);
  const last = lastItems.get(diff);
  if (last?.shape === shape) return last.item;
  const item: Item = { id, type: 'diff', fileDiff: diff, collapsed, annotations, version: ++versions };
  lastItems.set(diff, { shape, item });
  return item;
}
