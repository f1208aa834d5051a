import { sql } from 'kysely';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { writtenFields } from '#core/loom/authorship/spans.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, toSummary, type NodeRow } from '#core/loom/cards/rows.ts';
import { phrase } from '#core/loom/cards/search.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { nodeIdPattern } from '#shared/vocabulary.ts';

/** The search index finds the candidates. To it "rule 9" and "rule-9" are the same, so each is then read. */
export function listMentions(
  { db, actor }: ReadCall,
  { id, limit, cursor }: ValidInput<'node.mentions'>,
): Output<'node.mentions'> {
  requireNode(db, id);
  const names = (text: string): boolean => text.match(nodeIdPattern)?.includes(id) ?? false;
  const lines = query
    .selectFrom('log')
    .select(['work', 'text', 'why'])
    .where('id', 'in', sql<number>`(select rowid from log_search where log_search match ${phrase(id)})`);
  const inLog = new Set(
    db.all(lines).flatMap(({ work, text, why }) => (names(`${text} ${why}`) ? work : [])),
  );
  const candidates = query
    .selectFrom('nodes')
    .selectAll()
    .where((eb) =>
      eb.or([
        eb('key', 'in', sql<number>`(select rowid from card_search where card_search match ${phrase(id)})`),
        eb('id', 'in', sql<string>`(select value from json_each(${JSON.stringify([...inLog])}))`),
      ]),
    )
    .where('id', '!=', id)
    .where('key', '<', cursor === undefined ? Number.MAX_SAFE_INTEGER : readCursor(cursor, 1)[0])
    .where(shownTo(actor))
    .orderBy('key', 'desc');
  const mentions = (node: NodeRow): boolean =>
    inLog.has(node.id) || writtenFields(cardOf(db, node), '\n').some(([, text]) => names(text));
  const found: NodeRow[] = [];
  for (const node of db.all(candidates)) if (found.length <= limit && mentions(node)) found.push(node);
  return toPage(found, limit, ({ key }) => [key], toSummary);
}
