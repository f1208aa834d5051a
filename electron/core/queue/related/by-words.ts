import { sql } from 'kysely';
import { cardOf } from '#core/loom/cards/cards.ts';
import { folded, textsOf } from '#core/loom/cards/matches.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { phrase } from '#core/loom/cards/search.ts';
import { prepared } from '#db/prepared.ts';
import { raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import { commonWords } from './common-words.ts';

const charactersRead = 8000;
const wordsTried = 24;
const titleWeight = 3;
/** Ranking reads every card that has a word, so one that more cards have is dropped. It would tell little anyway. */
const mostCards = 200;
const mostRanked = 30;

const rareAmong = prepared(({ words }: { words: string }) =>
  raw(sql<{ word: string }>`
    select value as word from json_each(${words}) as wanted where (
      select count(*) from (
        select 1 from card_search where card_search match '"' || wanted.value || '"' limit ${sql.lit(mostCards + 1)})
    ) between 2 and ${sql.lit(mostCards)}`),
);

// The work itself comes first, as the measure of a perfect match.
const ranked = prepared(({ match, key, project }: { match: string; key: number; project: string }) =>
  raw(sql<{ id: string; score: number }>`
    select nodes.id, bm25(card_search, 2.0, 1.0) as score
    from card_search cross join nodes on nodes.key = card_search.rowid
    where card_search match ${match} and (nodes.key = ${key} or (
      nodes.closed_at is not null and not nodes.cancelled and coalesce(nodes.project, ${project}) = ${project}))
    order by nodes.key = ${key} desc, score limit ${sql.lit(mostRanked)}`),
);

/** Each time that it occurs, as the index has it. */
function wordsIn(text: string): string[] {
  const words = folded(text.slice(0, charactersRead)).match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return words.filter((word) => !commonWords.has(word) && /\D/.test(word));
}

/** The words that a card leans on and that some others have, but few, the most used first. */
export function tellingWords(db: Reader, { title, body, criteria = [] }: Card): string[] {
  const all = wordsIn([...Array.from({ length: titleWeight }, () => title), body, ...criteria].join('\n'));
  const uses = [...Map.groupBy(all, (word) => word)].sort(([, a], [, b]) => b.length - a.length);
  const words = uses.slice(0, wordsTried).map(([word]) => word);
  return db.all(rareAmong({ words: JSON.stringify(words) })).map(({ word }) => word);
}

/** Closed work, by id, with its score as a share of the work's own. */
export function closeInWords(
  db: Reader,
  work: NodeRow,
  project: string,
  words: string[],
): Map<string, number> {
  if (words.length === 0) return new Map();
  const [own, ...others] = db.all(ranked({ match: words.map(phrase).join(' OR '), key: work.key, project }));
  return new Map(own?.id === work.id ? others.map(({ id, score }) => [id, score / own.score]) : []);
}

export function wordsSharedWith(db: Reader, other: NodeRow, words: string[]): string[] {
  const card = cardOf(db, other);
  const theirs = new Set(wordsIn([card.title, ...textsOf(card)].join('\n')));
  return words.filter((word) => theirs.has(word));
}
