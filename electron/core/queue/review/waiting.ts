import { sql } from 'kysely';
import { hash } from 'node:crypto';
import { changesOf } from '#core/code/changes/changes.ts';
import { whereIsCode } from '#core/code/changes/whereabouts.ts';
import { sumOfWork } from '#core/code/changes/work-changes.ts';
import { baseRefsOf } from '#core/code/trees/base-branch.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import { watchedTree } from '#core/code/trees/watched-rows.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { refsOf } from '#core/kernel/git/refs.ts';
import { worktreesOf, type Worktree } from '#core/kernel/git/worktrees.ts';
import { toSummary, visibleIn } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { iso } from '#shared/time.ts';
import { readFilesOf } from './reading.ts';
import { settleReview, updateReview, type ReviewRow } from './reviews.ts';

/** Git is asked about so many in one call. What they turn out to be makes the window ask again, for the next. */
const askedAtOnce = 25;

export const waitingReviews = query
  .selectFrom('reviews')
  .crossJoin('nodes')
  .whereRef('nodes.id', '=', 'reviews.work')
  .where('reviews.status', '=', sql.lit('waiting'))
  .where('nodes.cancelled', '=', 0)
  .where(
    sql<boolean>`exists (select 1 from changes where changes.work = reviews.work and undone_by is null)`,
  );

export function isWaiting(db: Reader, work: string): boolean {
  return db.get(waitingReviews.select('work').where('work', '=', work)) !== undefined;
}

export function countWaitingReviews(db: Reader, project?: string): number {
  return db.one(
    waitingReviews.where(visibleIn(project)).select(({ fn }) => fn.countAll<number>().as('count')),
  ).count;
}

export function landedUnread(db: Reader, project: string | undefined): string[] {
  return db
    .all(waitingReviews.where(visibleIn(project)).where('code', '=', 'landed').select('work'))
    .map(({ work }) => work);
}

export function listWaiting(
  db: Reader,
  project: string | undefined,
  { limit, cursor }: ValidInput<'review.list'>,
): Output<'review.list'> {
  const [at, key] = cursor === undefined ? [0, 0] : readCursor(cursor, 2);
  const rows = db.all(
    waitingReviews
      .where(visibleIn(project))
      .where(sql<boolean>`(finished_at, reviews.key) > (${at}, ${key})`)
      .selectAll('nodes')
      .select(['finished_at', 'round', 'code', 'reviews.key as review'])
      .orderBy('finished_at')
      .orderBy('reviews.key')
      .limit(limit + 1),
  );
  const page = toPage(
    rows,
    limit,
    (row) => [row.finished_at, row.review],
    (row) => ({
      ...toSummary(row),
      finishedAt: iso(row.finished_at),
      round: row.round,
      code: row.code ?? undefined,
    }),
  );
  return { ...page, total: countWaitingReviews(db, project), landedUnread: landedUnread(db, project).length };
}

/** Asks git again about the works whose base branch or working tree has moved. What has landed stays so. */
export async function refreshWaiting(
  workshop: Workshop,
  books: Books,
  project: string | undefined,
): Promise<void> {
  const reviews = books.read(({ db }) =>
    db.all(
      waitingReviews
        .where(visibleIn(project))
        .where('code', 'is not', 'landed')
        .selectAll('reviews')
        .orderBy('finished_at'),
    ),
  );
  const stampOf = stamper(books);
  const moved: [ReviewRow, string][] = [];
  for (const review of reviews) {
    const stamp = await stampOf(review.work);
    if (stamp !== review.stamp && moved.push([review, stamp]) === askedAtOnce) break;
  }
  // One whose repository cannot be read is listed without its place, and says why when it is opened.
  for (const [{ work }, stamp] of moved) {
    await refreshReview(workshop, books, work).catch(faultIn);
    await books.write((call) => updateReview(call, work, { stamp }));
  }
}

/** A work leaves Review by itself once it is read and there is nothing of it to land. */
export async function refreshReview(workshop: Workshop, books: Books, work: string): Promise<void> {
  const { files, trees } = await sumOfWork(workshop, books, work);
  const code = await workshop.withStore((store) => whereIsCode(store, trees));
  const canLand =
    /^(uncommitted|unmerged)$/.test(code) && trees.some(({ repository }) => repository !== undefined);
  await books.write((call) => {
    const read = new Set(readFilesOf(call.db, work));
    updateReview(call, work, { code });
    if (!canLand && files.every(({ path }) => read.has(path))) settleReview(call, work);
  });
}

/** A work's stamp changes with whatever may move its code. Each repository is asked once. */
function stamper(books: Books): (work: string) => Promise<string> {
  const repositories = new Map<string, Promise<{ base: string[]; worktrees: Worktree[] } | undefined>>();
  async function look(repository: string): Promise<{ base: string[]; worktrees: Worktree[] }> {
    const [refs, worktrees] = await Promise.all([refsOf(repository), worktreesOf(repository)]);
    return { base: (await baseRefsOf(repository, refs)).map(({ commit }) => commit), worktrees };
  }
  return async (work) => {
    const last = books.read(({ db }) => changesOf(db, work).at(-1));
    const repository = last && books.read(({ db }) => watchedTree(db, last.tree)?.repository);
    if (repository && !repositories.has(repository))
      repositories.set(
        repository,
        look(repository).catch(() => undefined),
      );
    const seen = repository ? await repositories.get(repository) : undefined;
    const head = seen?.worktrees.find(({ folder }) => folder === last?.tree)?.commit;
    return hash('sha1', JSON.stringify([last?.key, seen?.base, head]));
  };
}
