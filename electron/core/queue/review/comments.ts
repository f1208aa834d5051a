import { lastKeyOf } from '#core/code/changes/changes.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { appendLine, lastLines, type LineRow } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { FileSides } from '#shared/operations/code/changes.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { ReviewComment } from '#shared/operations/queue/review.ts';
import { shortened } from '#shared/shortened.ts';
import { iso } from '#shared/time.ts';
import { lastChangesOf } from './reading.ts';

export type CommentRow = Row<'review_comments'>;

const excerptKept = 1200;

const comments = query.selectFrom('review_comments').selectAll().orderBy('key');

export function requireComment(db: Reader, id: string): CommentRow {
  const comment = db.get(comments.where('id', '=', id));
  if (comment === undefined) throw new TelarError('not_found', say('review.noSuchComment', { id }));
  return comment;
}

export function commentsOn(db: Reader, work: string): ReviewComment[] {
  const lastChanges = lastChangesOf(db, work);
  return db
    .all(comments.where('work', '=', work))
    .map((row) => presentComment(row, (lastChanges.get(row.path) ?? Infinity) > row.mark));
}

export function presentComment(row: CommentRow, outdated: boolean): ReviewComment {
  return {
    id: row.id,
    path: row.path,
    side: row.side,
    line: row.line,
    endLine: row.end_line,
    code: row.excerpt,
    text: row.text,
    at: iso(row.at),
    sent: row.sent_at !== null,
    outdated,
    rule: row.rule ?? undefined,
  };
}

/** On finished work it waits until that is sent back. `sides` are those of its file. */
export function addComment(call: Call, sides: FileSides, input: ValidInput<'review.comment'>): CommentRow {
  const { db, now, actor } = call;
  const { id: work, path, text, side = sides.after === undefined ? 'old' : 'new' } = input;
  const [line, endLine] = [
    Math.min(input.line, input.endLine ?? Infinity),
    Math.max(input.line, input.endLine ?? 0),
  ];
  const content = side === 'old' ? sides.before : sides.after;
  // An image has no lines, and a comment on it stands on the first.
  const lines = sides.encoding === 'base64' ? [''] : (content?.replace(/\r?\n$/, '').split(/\r?\n/) ?? []);
  if (endLine > lines.length)
    throw new TelarError('invalid', say('review.noSuchLine', { path, line: endLine, lines: lines.length }));

  const id = nextId(db, 'comment');
  const excerpt = shortened(lines.slice(line - 1, endLine).join('\n'), excerptKept);
  const mark = lastKeyOf(db, work);
  db.run(
    query.insertInto('review_comments').values({
      id,
      work,
      path,
      side,
      line,
      end_line: endLine,
      excerpt,
      text,
      mark,
      author: actor.name,
      at: now,
    }),
  );
  if (!/^(closed|review)$/.test(requireNode(db, work).status)) sendComments(call, work);
  call.changed(work);
  return requireComment(db, id);
}

export function removeComment(call: Call, { id, work, sent_at }: CommentRow): void {
  if (sent_at !== null) throw new TelarError('conflict', say('review.alreadySent', { id }));
  call.db.run(query.deleteFrom('review_comments').where('id', '=', id));
  call.changed(work);
}

/** Writes those that wait into the work's log. From there they reach its holder, its briefing and its history. */
export function sendComments(call: Call, work: string): void {
  const { db, now } = call;
  for (const comment of db.all(comments.where('work', '=', work).where('sent_at', 'is', null))) {
    const { path, line, end_line, side, text, excerpt, author } = comment;
    const place = `${path}:${line}${end_line > line ? `-${end_line}` : ''}`;
    const code = excerpt.replaceAll(/^/gm, '    ');
    appendLine(call, work, {
      kind: 'comment',
      text: say(side === 'old' ? 'review.onOldLines' : 'review.onLines', { place, text, code }),
      author: { kind: 'human', name: author },
      boilerplate: true,
    });
    db.run(query.updateTable('review_comments').set({ sent_at: now }).where('key', '=', comment.key));
  }
}

/** The comments that were sent since a work was last finished, oldest first. */
export function unansweredComments(db: Reader, work: string): LineRow[] {
  const finishes = (['closed', 'submitted'] as const).flatMap((kind) => lastLines(db, work, kind, 1));
  const since = Math.max(0, ...finishes.map(({ id }) => id));
  return lastLines(db, work, 'comment', limits.listEntries)
    .filter(({ id }) => id > since)
    .reverse();
}
