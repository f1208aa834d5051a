import type { Insertable } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { authorOf, telarAuthor, type Author } from '#core/loom/authorship/author.ts';
import { tallyLine } from '#core/loom/authorship/ledger.ts';
import { countCharacters } from '#core/loom/authorship/spans.ts';
import { passOnTaint } from '#core/loom/confidentiality/visibility.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import type { LogLine } from '#shared/cards.ts';
import { storedWording, wordingColumn } from '#shared/messages/stored.ts';
import { iso } from '#shared/time.ts';
import type { LineKind } from '#shared/vocabulary.ts';
import { textOf } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { lineLogged } from './occasions.ts';
import { indexLine } from './search.ts';

export type LineRow = Row<'log'>;

export interface NewLine {
  /** For a line that has lived in another loom. Default: the next. */
  id?: number;
  kind: LineKind;
  text: Said;
  why?: Said;
  /** Default: the actor. */
  author?: Author;
  at?: number;
  /** The words are Telar's, or repeat the card: they count for nobody and are not searched. */
  boilerplate?: boolean;
}

const insertLine = prepared(
  ({
    id,
    work,
    kind,
    text,
    why,
    wording,
    why_wording,
    characters,
    author_kind,
    author,
    at,
  }: Insertable<Tables['log']>) =>
    query
      .insertInto('log')
      .values({ id, work, kind, text, why, wording, why_wording, characters, author_kind, author, at })
      .returningAll(),
);
const latestLines = prepared(({ work, kind, limit }: { work: string; kind: LineKind; limit: number }) =>
  query
    .selectFrom('log')
    .selectAll()
    .where('work', '=', work)
    .where('kind', '=', kind)
    .orderBy('id', 'desc')
    .limit(limit),
);

export function appendLine(call: Call, work: string, line: NewLine): LineRow {
  const { kind, author = authorOf(call.actor), at = call.now, boilerplate } = line;
  const text = textOf(line.text);
  const why = line.why && textOf(line.why);
  const characters = boilerplate ? 0 : countCharacters(text + (why ?? ''));
  const row = call.db.returning(
    insertLine({
      id: line.id,
      work,
      kind,
      text,
      why: why ?? null,
      wording: wordingColumn(line.text),
      why_wording: wordingColumn(line.why),
      characters,
      author_kind: author.kind,
      author: author.name,
      at,
    }),
  );
  if (!boilerplate) {
    indexLine(call.db, row.id, `${text}\n${why ?? ''}`);
    passOnTaint(call, work);
  }
  tallyLine(call.db, work, author, characters);
  call.changed(work);
  lineLogged.raise(call, row);
  return row;
}

/** A line about something that Telar did by itself. */
export function appendTelarLine(call: Call, work: string, kind: LineKind, text: Said): void {
  appendLine(call, work, { kind, text, author: telarAuthor, boilerplate: true });
}

/** The last lines of one kind, newest first. */
export function lastLines(db: Reader, work: string, kind: LineKind, limit: number): LineRow[] {
  return db.all(latestLines({ work, kind, limit }));
}

export function countLines(db: Reader, work: string, kind: LineKind, afterLine = 0): number {
  return db.one(
    query
      .selectFrom('log')
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .where('work', '=', work)
      .where('kind', '=', kind)
      .where('id', '>', afterLine),
  ).count;
}

export function lastLineId(db: Reader, work: string): number {
  return (
    db.get(query.selectFrom('log').select('id').where('work', '=', work).orderBy('id', 'desc').limit(1))
      ?.id ?? 0
  );
}

export function presentLine(line: LineRow, reviewedLine: number): LogLine {
  return {
    id: line.id,
    kind: line.kind,
    text: line.text,
    why: line.why ?? undefined,
    wording: storedWording(line.text, line.wording),
    whyWording: storedWording(line.why, line.why_wording),
    at: iso(line.at),
    author: line.author,
    authorKind: line.author_kind,
    unreviewed: line.author_kind === 'ai' && line.characters > 0 && line.id > reviewedLine,
  };
}
