import { sql } from 'kysely';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastReview } from '#core/loom/authorship/ledger.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { isShownTo, shownTo } from '#core/loom/confidentiality/visibility.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { entriesOf } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Block } from './blocks.ts';
import { resultBlock } from './card-blocks.ts';
import { lineBlock } from './log-blocks.ts';
import { field } from './markdown.ts';

const section = 'Elsewhere in its plan';
const mostOfAKind = 50;
const mostParts = 100;

/** Each newest first, so that the oldest are the ones left out. */
export interface PlanBlocks {
  fromOwner: Block[];
  fromAgents: Block[];
  results: Block[];
}

/** What was settled on the rest of a work's plan: above it, beside it and below it. */
export function planBlocks(call: ReadCall, work: NodeRow, ancestors: NodeRow[]): PlanBlocks {
  const { db, actor } = call;
  const parts = db.all(
    targetsOf(work.id, 'contains').where(shownTo(actor)).orderBy('nodes.key', 'desc').limit(mostParts),
  );
  if (parts.length + ancestors.length === 0) return { fromOwner: [], fromAgents: [], results: [] };

  const others = entriesOf(JSON.stringify(familyOf(call, ancestors.at(-1) ?? work, work)));
  const lines = query
    .selectFrom('log')
    .selectAll()
    .where('work', 'in', others)
    .orderBy('id', 'desc')
    .limit(mostOfAKind);
  const owners = lines
    .where('kind', 'in', ['note', 'decision', 'resumed'])
    .where('author_kind', '=', 'human')
    .where('characters', '>', 0);
  // A note on another part is for its holder. One on the plan is for all.
  const agents = lines
    .where('kind', 'in', ['note', 'decision'])
    .where('author_kind', 'in', ['ai', 'imported'])
    .where((eb) =>
      eb.or([
        eb('kind', '=', 'decision'),
        eb(
          'work',
          'in',
          ancestors.map(({ id }) => id),
        ),
      ]),
    );
  const [ownersLines = [], agentsLines = []] = [owners, agents].map((selection) =>
    db
      .all(selection)
      .map((row) => lineBlock(call, section, row, lastReview(db, row.work).line, `On ${row.work}, `)),
  );
  return {
    fromOwner: [...answersOn(call, others), ...ownersLines],
    fromAgents: agentsLines,
    results: parts.map((part) => ({ ...resultBlock(call, 'Results of its parts', part), order: part.key })),
  };
}

function familyOf({ db, actor }: ReadCall, top: NodeRow, except: NodeRow): string[] {
  const family = sql<{ id: string }>`
    with recursive family (id) as (
      select ${top.id}
      union all select target from family cross join links on source = family.id and relation = 'contains'
    )
    select family.id from family cross join nodes on nodes.id = family.id
    where family.id != ${except.id} and confidential <= ${actor.sight === 'public' ? 0 : 1}`;
  return db.all(raw(family)).map(({ id }) => id);
}

function answersOn({ db, actor }: ReadCall, works: ReturnType<typeof entriesOf>): Block[] {
  const questions = query
    .selectFrom('questions')
    .selectAll()
    .where('work', 'in', works)
    .where('answer', 'is not', null);
  const batches = query
    .selectFrom('batches')
    .selectAll()
    .where('work', 'in', works)
    .where('comment', 'is not', null);
  return [
    ...db
      .all(questions.orderBy('key', 'desc').limit(mostOfAKind))
      .map(({ id, work, question, answer }): Block => ({
        section,
        text: [
          `On ${work}, the owner answered ${id}.`,
          ...field('Question', question),
          ...field('Answer', answer),
        ].join('\n'),
        how: `telar question wait ${id}`,
      })),
    ...db
      .all(batches.orderBy('key', 'desc').limit(mostOfAKind))
      .filter(({ destination }) => isShownTo(actor, requireNode(db, destination)))
      .map(({ id, work, status, summary, comment }): Block => ({
        section,
        text: [`On ${work}, ${id} is ${status}: ${summary}`, ...field('Comment', comment)].join('\n'),
        how: `telar approval get ${id}`,
      })),
  ];
}
