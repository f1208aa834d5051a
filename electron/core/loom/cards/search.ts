import { sql, type RawBuilder } from 'kysely';
import type { Actor, Stage } from '#core/kernel/dispatch/call.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import { finderOf, matchingLine, textsOf } from './matches.ts';
import { visibleIn, type NodeRow } from './rows.ts';

export interface Search {
  actor: Actor;
  words: string;
  type?: NodeType;
  project?: string;
  limit: number;
  offset: number;
  /** For each word that names a commit, the work in it. */
  inCommits?: Map<string, string[]>;
}

/** Asks git, which this room does not know, for the work that a commit holds. */
export type CommitSearch = (stage: Stage, project: string | undefined, commit: string) => Promise<string[]>;

export const mayNameCommit = (term: string): boolean => /^[\da-f]{7,64}$/i.test(term);

interface Answer {
  work: string;
  text: string;
}

/** `match` is the line that holds a word which the title lacks. */
export type Found = NodeRow & { match?: string };

const insertCardText = prepared(({ rowid, title, text }: { rowid: number; title: string; text: string }) =>
  query.insertInto('card_search').values({ rowid, title, text }),
);
const deleteCardText = prepared(({ key }: NodeRow) =>
  query.deleteFrom('card_search').where('rowid', '=', key),
);

const postponed = new WeakMap<Writer, [NodeRow, Card][]>();

/**
 * For a write of many cards, which searches none and undoes no part of itself. SQLite flushes the index before nearly
 * every other statement, so entries that are made together cost a fraction.
 */
export function indexingLast<Result>(db: Writer, write: () => Result): Result {
  const cards: [NodeRow, Card][] = [];
  postponed.set(db, cards);
  try {
    const result = write();
    for (const [node, card] of cards) writeEntry(db, node, card);
    return result;
  } finally {
    postponed.delete(db);
  }
}

export function indexCard(db: Writer, node: NodeRow, card: Card): void {
  const later = postponed.get(db);
  if (later) later.push([node, card]);
  else writeEntry(db, node, card);
}

function writeEntry(db: Writer, node: NodeRow, card: Card): void {
  const texts = textsOf(card);
  if (node.external_id !== null) texts.push(node.external_id);
  if (node.version > 1) db.run(deleteCardText(node));
  db.run(insertCardText({ rowid: node.key, title: card.title, text: texts.join('\n') }));
}

const insertLineText = prepared(({ rowid, text }: { rowid: number; text: string }) =>
  query.insertInto('log_search').values({ rowid, text }),
);

export function indexLine(db: Writer, id: number, text: string): void {
  db.run(insertLineText({ rowid: id, text }));
}

/** Inside double quotes nothing is FTS5 syntax, so OPS-41 is the phrase "ops 41". */
export function phrase(word: string): string {
  return `"${word.replaceAll(/["\0]/g, ' ')}"`;
}

export function termsOf(words: string): string[] {
  const terms = [...new Set(words.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)))];
  if (terms.length > limits.searchWords) {
    throw new TelarError('too_large', say('loom.tooManyWords', { searchWords: limits.searchWords }));
  }
  return terms;
}

/**
 * The nodes that hold every word, each on the card, in the log or in an answer, best first. An id finds its node, and
 * a file or a commit finds the work that wrote it.
 */
export function searchNodes(
  db: Reader,
  { actor, words, type, project, limit, offset, inCommits }: Search,
): Found[] {
  const terms = termsOf(words);
  if (terms.length === 0) return [];

  // A lower score is better. The title weighs most; the log counts for a match but not for its rank.
  const hits = terms.map((term, position) => {
    const prefix = `${phrase(term)}*`;
    return sql`
      select rowid as key, ${sql.lit(position)} as term, bm25(card_search, 8.0, 1.0) as score
        from card_search where card_search match ${prefix}
      union all select nodes.key, ${sql.lit(position)}, 0
        from log_search cross join log on log.id = log_search.rowid cross join nodes on nodes.id = log.work
        where log_search match ${prefix}
      union all select key, ${sql.lit(position)}, 0 from nodes where id in (select work from (${answersWith(actor, term)}))
      union all select key, ${sql.lit(position)}, -100 from nodes where id in (select work from (${changesTo(term)}))
      union all select key, ${sql.lit(position)}, -100 from nodes
        where id in ${entriesOf(JSON.stringify(inCommits?.get(term) ?? []))}
      union all select key, ${sql.lit(position)}, -1000 from nodes where id = ${term.toLowerCase()}`;
  });
  const matches = sql<{ key: number; score: number }>`(
    select key, sum(score) as score from (${sql.join(hits, sql` union all `)})
    group by key having count(distinct term) = ${sql.lit(terms.length)})`;

  let found = query
    .selectFrom(matches.as('matches'))
    .crossJoin('nodes')
    .selectAll('nodes')
    .whereRef('nodes.key', '=', 'matches.key')
    .where(visibleIn(project))
    .where(shownTo(actor))
    .orderBy((eb) => eb('nodes.external_id', 'is', words), 'desc')
    .orderBy('matches.score')
    .orderBy('nodes.key', 'desc');
  if (type !== undefined) found = found.where('nodes.type', '=', type);
  return db.all(found.limit(limit).offset(offset)).map((node) => {
    const term = terms.find((each) => finderOf(each)(node.title) === -1);
    if (term === undefined) return node;
    const find = finderOf(term);
    const answers = sql<Answer>`select * from (${answersWith(actor, term)}) where work = ${node.id} limit 1`;
    const match =
      matchingLine(cardTexts(db, node), find) ??
      matchingLine(
        db.all(raw(answers)).map(({ text }) => text),
        find,
      ) ??
      matchingLine(loggedTexts(db, node, term), find) ??
      db.get(raw(sql<{ path: string }>`select path from (${changesTo(term)}) where work = ${node.id}`))?.path;
    return { ...node, match };
  });
}

/** A word with a dot or a slash may also be the end of a file's path, or a folder on it. */
function changesTo(term: string): RawBuilder<{ work: string; path: string }> {
  const name = term.replace(/^\.?\/|\/$|:\d+$/g, '');
  const isNamed = /[./]/.test(term) ? sql`instr('/' || path || '/', ${`/${name}/`})` : sql`path = ${name}`;
  return sql`select work, path from changes where work is not null and ${isNamed}`;
}

/** The owner's answers to questions, and reasons for deciding a batch, that hold a term. */
function answersWith({ sight }: Actor, term: string): RawBuilder<Answer> {
  return sql`
    select work, answer as text from answer_search
      cross join questions on questions.key = answer_search.rowid / 2
      where answer_search match ${`${phrase(term)}*`} and answer_search.rowid % 2 = 0
    union all select work, comment from answer_search
      cross join batches on batches.key = answer_search.rowid / 2
      cross join nodes on nodes.id = batches.destination
      where answer_search match ${`${phrase(term)}*`} and answer_search.rowid % 2 = 1
        and nodes.confidential <= ${sight === 'public' ? 0 : 1}`;
}

function cardTexts(db: Reader, { id, version }: NodeRow): string[] {
  const revision = query.selectFrom('revisions').select('card').where('node', '=', id);
  return textsOf(JSON.parse(db.one(revision.where('version', '=', version)).card) as Card);
}

/** The newest line of a work's log that the index has under a term. */
function loggedTexts(db: Reader, { id }: NodeRow, term: string): string[] {
  const line = db.get(
    query
      .selectFrom('log')
      .select(['text', 'why'])
      .where('work', '=', id)
      .where(sql<boolean>`+id in (select rowid from log_search where log_search match ${`${phrase(term)}*`})`)
      .orderBy('id', 'desc')
      .limit(1),
  );
  return line === undefined ? [] : [line.text, line.why ?? ''];
}
