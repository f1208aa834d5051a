import { isDeepStrictEqual } from 'node:util';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import type { Share, Shares } from '#shared/shares.ts';
import type { AuthorKind } from '#shared/vocabulary.ts';
import type { Author } from './author.ts';
import { writtenFields, type Attribution } from './spans.ts';

// Each node has a tally of its card and log, and one for each session that wrote in them. Every write moves
// them, and triggers keep the totals, which leave retired nodes out.

export interface Review {
  version: number;
  line: number;
}

/** So many characters more, or fewer, of one author. */
type Movement = [characters: number, share: Share | undefined, author: string];

export const summedShares = [
  query.fn<number>('total', ['human']).as('human'),
  query.fn<number>('total', ['ai_reviewed']).as('aiReviewed'),
  query.fn<number>('total', ['ai_unreviewed']).as('aiUnreviewed'),
  query.fn<number>('total', ['imported']).as('imported'),
] as const;

const reviewOf = prepared(({ node }: { node: string }) =>
  query
    .selectFrom('authorship')
    .select(['reviewed_version as version', 'reviewed_line as line'])
    .where('node', '=', node),
);
const unreadEditOf = prepared(({ node }: { node: string }) =>
  query
    .selectFrom('authorship')
    .select('node')
    .where('node', '=', node)
    .whereRef('ai_edited_version', '>', 'reviewed_version'),
);
const addTally = prepared(({ node }: { node: string }) => query.insertInto('authorship').values({ node }));
const addLoad = prepared(({ node }: { node: string }) =>
  query
    .updateTable('authorship')
    .set((eb) => ({ loads: eb('loads', '+', 1) }))
    .where('node', '=', node),
);
const addShares = prepared(({ node, human, aiReviewed, aiUnreviewed, imported }: Shares & { node: string }) =>
  query
    .updateTable('authorship')
    .set((eb) => ({
      human: eb('human', '+', human),
      ai_reviewed: eb('ai_reviewed', '+', aiReviewed),
      ai_unreviewed: eb('ai_unreviewed', '+', aiUnreviewed),
      imported: eb('imported', '+', imported),
    }))
    .where('node', '=', node),
);
const addSessionShares = prepared(
  ({ node, session, aiReviewed, aiUnreviewed }: Shares & { node: string; session: string }) =>
    query
      .insertInto('session_authorship')
      .values({ node, session, ai_reviewed: aiReviewed, ai_unreviewed: aiUnreviewed })
      .onConflict((conflict) =>
        conflict.doUpdateSet((eb) => ({
          ai_reviewed: eb('ai_reviewed', '+', aiReviewed),
          ai_unreviewed: eb('ai_unreviewed', '+', aiUnreviewed),
        })),
      ),
);
const noAiShares = { ai_reviewed: 0, ai_unreviewed: 0 };
const clearSessionShares = prepared(({ node }: { node: string }) =>
  query.updateTable('session_authorship').set(noAiShares).where('node', '=', node),
);
const clearShares = prepared(({ node, version, line }: Review & { node: string }) =>
  query
    .updateTable('authorship')
    .set({ ...noAiShares, human: 0, imported: 0, reviewed_version: version, reviewed_line: line })
    .where('node', '=', node),
);
const linesOf = prepared(({ node }: { node: string }) =>
  query.selectFrom('log').select(['id', 'author_kind', 'author', 'characters']).where('work', '=', node),
);
const sharesOfNode = prepared(({ node }: { node: string }) =>
  query.selectFrom('authorship').select(summedShares).where('node', '=', node),
);

export function totals(db: Reader): Shares {
  return db.one(query.selectFrom('authorship_totals').select(summedShares));
}

export function sharesOf(db: Reader, node: string): Shares {
  return db.one(sharesOfNode({ node }));
}

export function shareOf(kind: AuthorKind, reviewed: boolean): Share | undefined {
  if (kind === 'ai') return reviewed ? 'aiReviewed' : 'aiUnreviewed';
  return kind === 'telar' ? undefined : kind;
}

export function lastReview(db: Reader, node: string): Review {
  return db.one(reviewOf({ node }));
}

/** The agents whose words are on a card and have not been read by the owner. */
export function unreviewedAuthors(db: Reader, node: string, attribution: Attribution): string[] {
  const reviewed = lastReview(db, node).version;
  const spans = Object.values(attribution).flat();
  const unread = spans.filter(([, kind, , version]) => kind === 'ai' && version > reviewed);
  return [...new Set(unread.map(([, , author]) => author))];
}

export function tallyNewCard(db: Writer, node: string, attribution: Attribution): void {
  db.run(addTally({ node }));
  move(db, node, ofCard(attribution, 0));
}

export function tallyRevision(db: Writer, node: string, before: Attribution, after: Attribution): void {
  const { version } = lastReview(db, node);
  move(db, node, [...ofCard(after, version), ...ofCard(before, version, -1)]);
}

/** Notes that an agent changed the text, which counting its characters misses if it only removed or moved some. */
export function noteAgentEdit(db: Writer, node: string, before: Card, after: Card, version: number): void {
  const [was, is] = [before, after].map((card) => new Map(writtenFields(card, '\n')));
  if (isDeepStrictEqual(was, is)) return;
  db.run(query.updateTable('authorship').set({ ai_edited_version: version }).where('node', '=', node));
}

export function hasUnreadEdit(db: Reader, node: string): boolean {
  return db.get(unreadEditOf({ node })) !== undefined;
}

export function tallyLine(db: Writer, node: string, { kind, name }: Author, characters: number): void {
  if (characters > 0) move(db, node, [[characters, shareOf(kind, false), name]]);
}

export function countLoad(db: Writer, node: string): void {
  db.run(addLoad({ node }));
}

/** Counts the node afresh, as read up to `review`. */
export function recordReview(db: Writer, node: string, attribution: Attribution, review: Review): Shares {
  db.run(clearSessionShares({ node }));
  db.run(clearShares({ node, ...review }));
  const lines = db
    .all(linesOf({ node }))
    .map((line): Movement => [
      line.characters,
      shareOf(line.author_kind, line.id <= review.line),
      line.author,
    ]);
  move(db, node, [...ofCard(attribution, review.version), ...lines]);
  return sharesOf(db, node);
}

function ofCard(attribution: Attribution, reviewedVersion: number, sign = 1): Movement[] {
  return Object.values(attribution)
    .flat()
    .map(([characters, kind, author, version]) => [
      sign * characters,
      shareOf(kind, version <= reviewedVersion),
      author,
    ]);
}

function sum(movements: Movement[]): Shares {
  const shares = { human: 0, aiReviewed: 0, aiUnreviewed: 0, imported: 0 };
  for (const [characters, share] of movements) if (share !== undefined) shares[share] += characters;
  return shares;
}

function move(db: Writer, node: string, movements: Movement[]): void {
  db.run(addShares({ node, ...sum(movements) }));
  for (const [session, own] of Map.groupBy(movements, ([, , author]) => author)) {
    const shares = sum(own);
    if (shares.aiReviewed !== 0 || shares.aiUnreviewed !== 0)
      db.run(addSessionShares({ node, session, ...shares }));
  }
}
