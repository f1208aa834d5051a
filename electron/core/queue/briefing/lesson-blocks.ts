import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastReview } from '#core/loom/authorship/ledger.ts';
import { presentLine } from '#core/loom/cards/log.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { lessonsAbout } from '#core/queue/work/lessons.ts';
import type { Block } from './blocks.ts';
import { historyCommand } from './log-blocks.ts';
import { quote, unreviewedMark } from './markdown.ts';

/** Counted for each, so that a busy project's lessons do not push out those of a procedure that is seldom run. */
const lessonsEach = 3;
const shortCharacters = 300;

/** What the last work on these resources and procedures learned, newest first. */
export function lessonBlocks(call: ReadCall, shared: NodeRow[]): Block[] {
  const { db, actor } = call;
  const found = shared.flatMap(({ id }) => lessonsAbout(call, id, lessonsEach));
  const lines = [...new Map(found.map((line) => [line.id, line])).values()].sort((a, b) => b.id - a.id);
  return lines.map((row) => {
    const { text, at, author, unreviewed } = presentLine(row, lastReview(db, row.work).line);
    const isOwn = actor.kind === 'agent' && author === actor.name;
    const heading = `${at.slice(0, 10)}, ${row.work}${unreviewedMark(unreviewed && !isOwn ? [author] : [])}:`;
    return {
      section: 'Learned by earlier work',
      text: `${heading}\n${quote(text)}`,
      short:
        text.length > shortCharacters
          ? `${heading}\n${quote(`${text.slice(0, shortCharacters)}…`)}`
          : undefined,
      line: row.id,
      how: historyCommand(row.work),
    };
  });
}
