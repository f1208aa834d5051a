import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import type { Relation } from '#shared/relations.ts';

// Each work is two events, its start and its end, and waiting is an edge between events:
//   an end waits for its own start, and for the ends of its children;
//   a start waits for the ends of its blockers, and for the start of its parent.
// Work waits for ever exactly when these edges form a loop.

type Milestone = `${'start' | 'end'} ${string}`;
type Direction = 'awaited' | 'awaiting';

/** The ids at one end of the links that have `id` at the other. */
export type Linked = (end: 'source' | 'target', relation: Relation, id: string) => string[];

/** The ids around the loop that a new link would close, ending where they began; undefined for none. */
export function cycleThrough(db: Reader, link: Link): string[] | undefined {
  return cycleAmong(storedLinks(db), link);
}

type Linking = { relation: Relation; id: string };

const idsAt = {
  source: prepared(({ relation, id }: Linking) =>
    query
      .selectFrom('links')
      .select('source as id')
      .where('target', '=', id)
      .where('relation', '=', relation),
  ),
  target: prepared(({ relation, id }: Linking) =>
    query
      .selectFrom('links')
      .select('target as id')
      .where('source', '=', id)
      .where('relation', '=', relation),
  ),
};

export function storedLinks(db: Reader): Linked {
  return (end, relation, id) => db.all(idsAt[end]({ relation, id })).map((link) => link.id);
}

/** As `cycleThrough`, for links that need not be stored yet. */
export function cycleAmong(links: Linked, { from, relation, to }: Link): string[] | undefined {
  let path: Milestone[] | undefined;
  if (relation === 'blocked_by') path = findPath(links, `end ${to}`, `start ${from}`);
  if (relation === 'contains') {
    path = findPath(links, `end ${to}`, `end ${from}`) ?? findPath(links, `start ${from}`, `start ${to}`);
  }
  const ids = path?.map(idOf).filter((id, position, all) => id !== all[position - 1]);
  return ids && [...ids.slice(-1), ...ids];
}

/** Searches from both ends in turn, so that adding to either end of a long chain costs one step. */
function findPath(links: Linked, origin: Milestone, goal: Milestone): Milestone[] | undefined {
  const forward = new Map<Milestone, Milestone | undefined>([[origin, undefined]]);
  const backward = new Map<Milestone, Milestone | undefined>([[goal, undefined]]);
  const sides = [
    { direction: 'awaited', seen: forward, queue: forward.keys() },
    { direction: 'awaiting', seen: backward, queue: backward.keys() },
  ] as const;

  for (;;) {
    for (const { direction, seen, queue } of sides) {
      const milestone = queue.next().value;
      if (milestone === undefined) return undefined;
      if (forward.has(milestone) && backward.has(milestone)) {
        return [...trail(forward, milestone).reverse(), ...trail(backward, milestone).slice(1)];
      }
      for (const next of neighbours(links, milestone, direction))
        if (!seen.has(next)) seen.set(next, milestone);
    }
  }
}

function trail(cameFrom: Map<Milestone, Milestone | undefined>, last: Milestone): Milestone[] {
  const steps: Milestone[] = [];
  for (let step: Milestone | undefined = last; step; step = cameFrom.get(step)) steps.push(step);
  return steps;
}

function neighbours(links: Linked, milestone: Milestone, direction: Direction): Milestone[] {
  const id = idOf(milestone);
  const linked = (end: 'source' | 'target', relation: Relation, event: 'start' | 'end'): Milestone[] =>
    links(end, relation, id).map((other): Milestone => `${event} ${other}`);

  const isStart = milestone.startsWith('start');
  if (direction === 'awaited') {
    return isStart
      ? [...linked('target', 'blocked_by', 'end'), ...linked('source', 'contains', 'start')]
      : [`start ${id}`, ...linked('target', 'contains', 'end')];
  }
  return isStart
    ? [`end ${id}`, ...linked('target', 'contains', 'start')]
    : [...linked('source', 'blocked_by', 'start'), ...linked('source', 'contains', 'end')];
}

function idOf(milestone: Milestone): string {
  return milestone.slice(milestone.indexOf(' ') + 1);
}
