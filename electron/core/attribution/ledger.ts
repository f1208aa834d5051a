import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Shares } from '#shared/operations/authorship.ts';
import type { AuthorKind } from '#shared/vocabulary.ts';
import type { Attribution } from './spans.ts';

// Each node has a tally of its card and log, moved by every write. A trigger keeps the totals.

export interface Review {
  version: number;
  line: number;
}

const shareColumns = [
  'human',
  'ai_reviewed as aiReviewed',
  'ai_unreviewed as aiUnreviewed',
  'imported',
] as const;

export function totals(db: Reader): Shares {
  return db.one(query.selectFrom('authorship_totals').select(shareColumns));
}

export function lastReview(db: Reader, node: string): Review {
  return db.one(
    query
      .selectFrom('authorship')
      .select(['reviewed_version as version', 'reviewed_line as line'])
      .where('node', '=', node),
  );
}

/** The agents whose words are on a card and have not been read by the owner. */
export function unreviewedAuthors(db: Reader, node: string, attribution: Attribution): string[] {
  const reviewed = lastReview(db, node).version;
  const spans = Object.values(attribution).flat();
  const unread = spans.filter(([, kind, , version]) => kind === 'ai' && version > reviewed);
  return [...new Set(unread.map(([, , author]) => author))];
}

export function tallyNewCard(db: Writer, node: string, attribution: Attribution): void {
  db.run(query.insertInto('authorship').values({ node }));
  move(db, node, addCard(noShares(), attribution, 0));
}

export function tallyRevision(db: Writer, node: string, before: Attribution, after: Attribution): void {
  const { version } = lastReview(db, node);
  move(db, node, addCard(addCard(noShares(), after, version), before, version, -1));
}

export function tallyLine(db: Writer, node: string, kind: AuthorKind, characters: number): void {
  if (characters > 0) move(db, node, add(noShares(), kind, false, characters));
}

export function countLoad(db: Writer, node: string): void {
  db.run(
    query
      .updateTable('authorship')
      .set((eb) => ({ loads: eb('loads', '+', 1) }))
      .where('node', '=', node),
  );
}

export function recordReview(db: Writer, node: string, attribution: Attribution, review: Review): Shares {
  const shares = addCard(noShares(), attribution, review.version);
  const lines = query.selectFrom('log').select(['id', 'author_kind', 'characters']).where('work', '=', node);
  for (const line of db.all(lines)) add(shares, line.author_kind, line.id <= review.line, line.characters);
  return db.returning(
    query
      .updateTable('authorship')
      .set({
        human: shares.human,
        ai_reviewed: shares.aiReviewed,
        ai_unreviewed: shares.aiUnreviewed,
        imported: shares.imported,
        reviewed_version: review.version,
        reviewed_line: review.line,
      })
      .where('node', '=', node)
      .returning(shareColumns),
  );
}

function noShares(): Shares {
  return { human: 0, aiReviewed: 0, aiUnreviewed: 0, imported: 0 };
}

function addCard(shares: Shares, attribution: Attribution, reviewedVersion: number, sign = 1): Shares {
  for (const [characters, kind, , version] of Object.values(attribution).flat()) {
    add(shares, kind, version <= reviewedVersion, sign * characters);
  }
  return shares;
}

function add(shares: Shares, kind: AuthorKind, reviewed: boolean, characters: number): Shares {
  if (kind === 'ai') shares[reviewed ? 'aiReviewed' : 'aiUnreviewed'] += characters;
  else if (kind !== 'telar') shares[kind] += characters;
  return shares;
}

function move(db: Writer, node: string, by: Shares): void {
  db.run(
    query
      .updateTable('authorship')
      .set((eb) => ({
        human: eb('human', '+', by.human),
        ai_reviewed: eb('ai_reviewed', '+', by.aiReviewed),
        ai_unreviewed: eb('ai_unreviewed', '+', by.aiUnreviewed),
        imported: eb('imported', '+', by.imported),
      }))
      .where('node', '=', node),
  );
}
