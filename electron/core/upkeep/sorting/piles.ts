import { sql } from 'kysely';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { toSummary, visibleIn } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { day } from '#shared/time.ts';
import { daysUntilOld, type Pile } from '#shared/vocabulary.ts';

export function listPile(
  { db, now }: ReadCall,
  { pile, project, limit, cursor }: ValidInput<'import.piles'>,
): Output<'import.piles'> {
  const pileOf = sql<Pile>`case
    when exists (select 1 from holds where holds.work = nodes.id) then 'held'
    when updated_at < ${now - daysUntilOld * day} then 'old'
    when ready_at <= ${now} then 'ready'
    else 'blocked' end`;
  const unstarted = query
    .selectFrom('nodes')
    .where('status', 'in', ['pending', 'blocked'])
    .where(sql<boolean>`exists (select 1 from imported where imported.node = nodes.id)`)
    .where(visibleIn(project));

  const totals = { ready: 0, old: 0, held: 0, blocked: 0 };
  const counts = unstarted.select([pileOf.as('pile'), sql<number>`count(*)`.as('count')]).groupBy('pile');
  for (const row of db.all(counts)) totals[row.pile] = row.count;

  const [after] = readCursor(cursor ?? '0', 1);
  const rows = unstarted.selectAll().where(pileOf, '=', pile).where('key', '>', after).orderBy('key');
  return { ...toPage(db.all(rows.limit(limit + 1)), limit, ({ key }) => [key], toSummary), totals };
}
