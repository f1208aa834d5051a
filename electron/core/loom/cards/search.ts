import { sql } from 'kysely';
import type { Actor } from '#core/kernel/dispatch/call.ts';
import { writtenFields } from '#core/loom/authorship/spans.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import { visibleIn, type NodeRow } from './rows.ts';

export interface Search {
  actor: Actor;
  words: string;
  type?: NodeType;
  project?: string;
  limit: number;
  offset: number;
}

export function indexCard(db: Writer, node: NodeRow, card: Card): void {
  const texts = writtenFields(card, '\n').flatMap(([field, text]) => (field === 'title' ? [] : [text]));
  if (node.external_id !== null) texts.push(node.external_id);
  if (node.version > 1) db.run(query.deleteFrom('card_search').where('rowid', '=', node.key));
  db.run(
    query.insertInto('card_search').values({ rowid: node.key, title: card.title, text: texts.join('\n') }),
  );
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
    throw new TelarError(
      'too_large',
      `query: has more than ${limits.searchWords} words.`,
      'Keep the rarest ones.',
    );
  }
  return terms;
}

/** The nodes that hold every word, each on the card or in the log, best first. An id finds its node. */
export function searchNodes(db: Reader, { actor, words, type, project, limit, offset }: Search): NodeRow[] {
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
  return db.all(found.limit(limit).offset(offset));
}
