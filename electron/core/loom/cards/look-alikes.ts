import { sql } from 'kysely';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { LookAlike } from '#shared/operations/loom/cards.ts';
import { readRevision } from './cards.ts';
import { toSummary, visibleIn, type NodeRow } from './rows.ts';
import { phrase } from './search.ts';

const alike = 0.6;
const candidatesCompared = 50;
const mostShown = 5;

/** Nodes of the same type whose title says nearly the same, whatever its case, accents and punctuation. */
export function lookAlikes(db: Reader, node: NodeRow): LookAlike[] {
  const words = wordsOf(node.title);
  // Long words are the rare ones. A near copy keeps at least one of these pairs.
  const [first, second, third = first, fourth = second] = words
    .toSorted((a, b) => b.length - a.length)
    .map(phrase);
  if (first === undefined) return [];
  const pairs = second === undefined ? first : `(${first} OR ${third}) AND (${second} OR ${fourth})`;
  const candidates = db.all(
    query
      .selectFrom('card_search')
      .crossJoin('nodes')
      .selectAll('nodes')
      .where(sql<boolean>`card_search match ${`title : (${pairs})`}`)
      .whereRef('nodes.key', '=', 'card_search.rowid')
      .where('nodes.type', '=', node.type)
      .where('nodes.key', '!=', node.key)
      .where('nodes.status', '!=', 'retired')
      .where(visibleIn(node.project ?? undefined))
      .orderBy('card_search.rowid', 'desc')
      .limit(candidatesCompared),
  );
  const own = trigrams(words);
  return candidates
    .map((candidate) => ({ candidate, similarity: overlap(own, trigrams(wordsOf(candidate.title))) }))
    .filter(({ similarity }) => similarity >= alike)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, mostShown)
    .map(({ candidate, similarity }) => ({
      ...toSummary(candidate),
      author: readRevision(db, candidate.id, 1).author.name,
      similarity: Math.round(similarity * 100) / 100,
    }));
}

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFD').replaceAll(/\p{M}/gu, '').toLowerCase();
  return [...new Set(plain.match(/[\p{L}\p{N}]+/gu))];
}

function trigrams(words: string[]): Set<string> {
  return new Set(
    words.flatMap((word) => Array.from(word, (_, start) => ` ${word} `.slice(start, start + 3))),
  );
}

function overlap(some: Set<string>, others: Set<string>): number {
  const shared = [...some].filter((trigram) => others.has(trigram)).length;
  return shared / (some.size + others.size - shared);
}
