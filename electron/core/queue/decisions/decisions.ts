import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { visibleIn } from '#core/loom/cards/rows.ts';
import { phrase, termsOf } from '#core/loom/cards/search.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Tables } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import type { Page } from '#shared/fields.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { Decision } from '#shared/operations/queue/decisions.ts';
import { iso } from '#shared/time.ts';
import type { AuthorKind } from '#shared/vocabulary.ts';

export interface DecisionRow extends Pick<Decision, 'id' | 'kind' | 'text' | 'work'> {
  /** Even for a line of a log, and odd for a question. */
  key: number;
  why: string | null;
  author_kind: AuthorKind;
  author: string | null;
  at: number;
}

export const lineId = (line: number): string => `line-${line}`;

/** Those that hold every term. Words with which the owner lifted a hold are an answer to what the hold needed. */
function decisionsWith(
  terms: string[],
): SelectQueryBuilder<Tables & { said: DecisionRow }, 'said', DecisionRow> {
  const every = (holds: (prefix: string, term: string) => RawBuilder<unknown>): RawBuilder<unknown> =>
    sql.join([sql`true`, ...terms.map((term) => holds(`${phrase(term)}*`, term))], sql` and `);
  const said = sql<DecisionRow>`(
    select 'line-' || id as id, id * 2 as key, work, text, author_kind, author, at,
      case kind when 'resumed' then 'answer' when 'learned' then 'lesson' else kind end as kind,
      iif(kind = 'resumed', (select text from log as hold
        where hold.work = log.work and hold.kind = 'hold' and hold.id < log.id order by hold.id desc), why) as why
    from log where kind in ('decision', 'learned', 'resumed') and characters > 0
      and ${every((prefix) => sql`log.id in (select rowid from log_search where log_search match ${prefix})`)}
    union all
    select id, key * 2 + 1, work, answer, 'human', null, answered_at, 'answer', question
    from questions where status = 'answered' and ${every(
      (prefix, term) => sql`(instr(lower(question), lower(${term}))
        or questions.key * 2 in (select rowid from answer_search where answer_search match ${prefix}))`,
    )})`;
  return query.selectFrom(said.as('said')).selectAll('said');
}

export function requireDecision(db: Reader, id: string): DecisionRow {
  const decision = db.get(decisionsWith([]).where('said.id', '=', id));
  if (decision) return decision;
  throw new TelarError('not_found', say('kernel.notFound', { id }), '`telar decision list` has their ids.');
}

export function ruleMadeOf(db: Reader, source: string): string | undefined {
  return db.get(query.selectFrom('rule_sources').select('rule').where('source', '=', source))?.rule;
}

export function listDecisions(
  { db, actor }: ReadCall,
  { query: words = '', kind, project, limit, cursor }: ValidInput<'decision.list'>,
): Page<Decision> {
  const shown = query
    .selectFrom('nodes')
    .select('title')
    .where(sql<boolean>`nodes.id = said.work`)
    .where(visibleIn(project))
    .where(shownTo(actor));
  let found = decisionsWith(termsOf(words))
    .select(sql<string>`${shown}`.as('workTitle'))
    .where(sql<boolean>`workTitle is not null`);
  if (kind !== undefined) found = found.where('said.kind', '=', kind);
  if (cursor !== undefined)
    found = found.where(sql<boolean>`(said.at, said.key) < (${sql.join(readCursor(cursor, 2))})`);
  return toPage(
    db.all(
      found
        .orderBy('said.at', 'desc')
        .orderBy('said.key', 'desc')
        .limit(limit + 1),
    ),
    limit,
    ({ at, key }) => [at, key],
    ({ key: _key, author_kind: _kind, why, author, at, ...row }) => ({
      ...row,
      why: why ?? undefined,
      author: author ?? undefined,
      at: iso(at),
      rule: ruleMadeOf(db, row.id),
    }),
  );
}
