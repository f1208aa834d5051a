import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastReview } from '#core/loom/authorship/ledger.ts';
import { countLines, lastLines, presentLine, type LineRow } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { isShownTo } from '#core/loom/confidentiality/visibility.ts';
import { query } from '#db/query.ts';
import type { LineKind } from '#shared/vocabulary.ts';
import type { Block, Section } from './blocks.ts';
import { field, quote, unreviewedMark } from './markdown.ts';

/** More than any budget holds. What lies beyond is counted, not loaded. */
const mostLines = 500;
const lastActions = 10;
const lastAnswers = 10;
const shortCharacters = 200;

export interface LogBlocks {
  /** Newest first, so that the oldest are the ones left out. */
  blocks: Block[];
  /** How many older lines were not even offered. */
  beyond: number;
}

export function historyCommand(work: string): string {
  return `telar work history ${work}`;
}

export function logBlocks(
  call: ReadCall,
  work: string,
  section: Section,
  kinds: LineKind[],
  limit = mostLines,
): LogBlocks {
  const { db } = call;
  const reviewed = lastReview(db, work).line;
  const lines = kinds
    .flatMap((kind) => lastLines(db, work, kind, limit))
    .sort((a, b) => b.id - a.id)
    .slice(0, limit);
  const total =
    lines.length < limit ? lines.length : kinds.reduce((sum, kind) => sum + countLines(db, work, kind), 0);

  return {
    blocks: lines.map((row) => lineBlock(call, section, row, reviewed)),
    beyond: total - lines.length,
  };
}

/** `label` goes before its heading, to say where a line of other work is from. */
export function lineBlock(
  { actor }: ReadCall,
  section: Section,
  row: LineRow,
  reviewed: number,
  label = '',
): Block {
  const { kind, text, why, at, author, unreviewed } = presentLine(row, reviewed);
  const isOwn = actor.kind === 'agent' && author === actor.name;
  const heading = `${label}${at.slice(0, 16)}Z ${kind}, ${author}${unreviewedMark(unreviewed && !isOwn ? [author] : [])}:`;
  const whole = [heading, quote(text), ...field(kind === 'hold' ? 'Evidence' : 'Why', why)].join('\n');
  const isLong = text.length + (why?.length ?? 0) > 2 * shortCharacters;
  const short = isLong ? `${heading}\n${quote(`${text.slice(0, shortCharacters)}…`)}` : undefined;
  return { section, text: whole, short, line: row.id, order: row.id, how: historyCommand(row.work) };
}

export function actionBlocks(call: ReadCall, work: string): LogBlocks {
  return logBlocks(call, work, 'Last actions', ['action', 'released', 'expired', 'hold'], lastActions);
}

/** What the owner has said, or has yet to say, to this work's batches and questions. */
export function answerBlocks({ db, actor }: ReadCall, work: string): Block[] {
  const section = 'From the owner';
  const batches = db.all(
    query
      .selectFrom('batches')
      .selectAll()
      .where('work', '=', work)
      .orderBy('key', 'desc')
      .limit(lastAnswers),
  );
  const questions = db.all(
    query
      .selectFrom('questions')
      .selectAll()
      .where('work', '=', work)
      .orderBy('key', 'desc')
      .limit(lastAnswers),
  );
  return [
    ...batches
      .filter(({ destination }) => isShownTo(actor, requireNode(db, destination)))
      .map(({ id, status, summary, destination, comment }): Block => {
        const actions = db.all(
          query.selectFrom('actions').selectAll().where('batch', '=', id).orderBy('position'),
        );
        const short = [`${id} on ${destination} is ${status}: ${summary}`, ...field('Comment', comment)].join(
          '\n',
        );
        const commands = actions.flatMap((action) => field(`- ${action.status}`, action.command));
        return { section, text: [short, ...commands].join('\n'), short, how: `telar approval get ${id}` };
      }),
    ...questions.map(({ id, status, question, answer }): Block => {
      const text = [`${id} is ${status}.`, ...field('Question', question), ...field('Answer', answer)].join(
        '\n',
      );
      return { section, text, how: `telar question wait ${id}` };
    }),
  ];
}
