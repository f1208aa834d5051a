import { sql } from 'kysely';
import { blotColumn, isOwnWord, isSpared } from '#core/kernel/masking/columns.ts';
import { query } from '#db/query.ts';
import type { Store } from '#db/store.ts';
import type { Finder } from '#shared/masking/finder.ts';
import { memoised } from '#shared/memoised.ts';
import { scan, type Cell } from './scan.ts';
import { namesSession } from './session-names.ts';

export interface Search {
  finder: Finder;
  /** The owner named the value, and has seen what would change. Otherwise only what masking would have hidden goes. */
  isAsked: boolean;
  signal: AbortSignal;
}

/** What a redaction would change in one database. */
export interface RedactionPlan {
  cells: Cell[];
  reach: 'everything' | 'not handles';
  /** The names of the sessions that hold it. */
  sessions: string[];
  /** The cards and columns that keep it, because a limit or a name depends on it. */
  kept: Set<string>;
  /** A column in which it is one of Telar's own words. */
  ownWordIn?: string;
}

export const placesIn = ({ cells, sessions }: RedactionPlan): number => cells.length + sessions.length;

export async function planRedaction(store: Store, search: Search): Promise<RedactionPlan> {
  const { finder, isAsked, signal } = search;
  const plan: RedactionPlan = { cells: [], reach: 'not handles', sessions: [], kept: new Set() };
  const onlyInHandles: Cell[] = [];
  const revisionsWithHandles: Cell[] = [];

  await scan(store, finder, signal, (cell, text) => {
    const { column, table } = cell;
    const blot = memoised((each) => finder.blot(each));
    const wholly = blotColumn(blot, column, text, 'everything');
    // What is left after blotting is the name of a field.
    if (isOwnWord(column, text) ? wholly !== text : finder.next(wholly, 0)) plan.ownWordIn = column;
    if (wholly === text) return;
    if (!isSpared(table.name, column, text)) {
      const sparingly = blotColumn(blot, column, text, 'not handles');
      (sparingly === text ? onlyInHandles : plan.cells).push(cell);
      if (sparingly !== wholly && table.name === 'revisions') revisionsWithHandles.push(cell);
    } else if (table.name === 'sessions' && column === 'name') {
      if (isAsked) plan.sessions.push(text);
    } else if (!namesSession(column)) plan.kept.add(`${table.name}.${column}`);
  });

  for (const cell of revisionsWithHandles) {
    const card = cardInForce(store, cell);
    if (card !== undefined) plan.kept.add(card);
  }
  // While a limit rests on it, earlier revisions keep it too: restoring one of them must not drop that limit.
  if (!isAsked || plan.kept.size > 0) return plan;
  return { ...plan, reach: 'everything', cells: plan.cells.concat(onlyInHandles) };
}

/** The id of the card, if that revision is its latest. */
function cardInForce(store: Store, { key: [rowid] }: Cell): string | undefined {
  return store.get(
    query
      .selectFrom('revisions')
      .innerJoin('nodes', (join) =>
        join.onRef('nodes.id', '=', 'revisions.node').onRef('nodes.version', '=', 'revisions.version'),
      )
      .select('nodes.id')
      .where(sql`revisions.rowid`, '=', rowid),
  )?.id;
}
