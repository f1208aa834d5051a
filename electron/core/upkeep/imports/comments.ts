import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Slices } from '#core/kernel/dispatch/slices.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { recordOf, type ImportEntry } from './entry.ts';
import { fitComment } from './fit.ts';
import { fingerprint, saveBaseline } from './records.ts';
import type { Comment } from './source.ts';
import type { Warn } from './warnings.ts';

// Nothing bounds the comments of one item, so they are compared one by one and written in batches.

const batchComments = 400;
const batchCharacters = 500_000;

interface Arrival extends Comment {
  print: string;
}

export interface CommentBatch {
  entry: ImportEntry;
  comments: Arrival[];
  characters: number;
}

/** What no import has brought yet. A log only grows, so a comment that was edited arrives as another line. */
export async function arrivingComments(
  slices: Slices,
  entries: ImportEntry[],
  warn: Warn,
): Promise<CommentBatch[]> {
  const batches: CommentBatch[] = [];
  await slices.read(arrivalsOf(entries, warn), (_call, { entry, comment }) => {
    if (comment === undefined) return;
    let batch = batches.at(-1);
    if (
      batch?.entry !== entry ||
      batch.comments.length >= batchComments ||
      batch.characters > batchCharacters
    )
      batches.push((batch = { entry, comments: [], characters: 0 }));
    batch.comments.push(comment);
    batch.characters += comment.text.length;
  });
  return batches;
}

/** It yields for a known comment too, so that a slice can end among thousands of them. */
function* arrivalsOf(
  entries: ImportEntry[],
  warn: Warn,
): Generator<{ entry: ImportEntry; comment?: Arrival }> {
  for (const entry of entries) {
    const { id, comments } = entry.item;
    const known = new Set(entry.record?.baseline.comments);
    const repeats = new Map<string, number>();
    const written = comments.filter(({ text }) => text !== '');
    for (const unfitted of written.sort((a, b) => (a.date?.at ?? 0) - (b.date?.at ?? 0))) {
      const comment = fitComment(unfitted, id, warn);
      const content = fingerprint([comment.author, comment.text, comment.date?.stamp]);
      repeats.set(content, (repeats.get(content) ?? 0) + 1);
      const print = `${content}${repeats.get(content)}`;
      yield { entry, comment: known.has(print) ? undefined : { ...comment, print } };
    }
  }
}

export function writeComments(call: Call, { entry, comments }: CommentBatch): void {
  const record = recordOf(entry);
  for (const { author, text, date } of comments) {
    const line = { kind: 'note', text, at: date?.at, author: { kind: 'imported', name: author } } as const;
    appendLine(call, record.node, line);
  }
  const prints = record.baseline.comments.concat(comments.map(({ print }) => print));
  record.baseline = { ...record.baseline, comments: prints };
  saveBaseline(call.db, record.node, record.baseline);
}
