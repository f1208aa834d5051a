import { sql } from 'kysely';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { positionOf, readyWork, type QueuePosition, type ReadyFilter } from '#core/queue/work/ready-work.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { findCollision, footprintOf, heldFootprints, sharedPath } from './collisions.ts';
import { leaseOfSession } from './leases.ts';

type Wanted = Pick<ReadyFilter, 'profile' | 'under' | 'label'>;

/** How far a search of the queue has come. */
interface Search {
  wanted: Wanted;
  /** All up to here overlaps a claim. */
  passed?: NodeRow;
}

const firstPage = 10;
const laterPages = 250;

const pathsOfAll = prepared(({ ids }: { ids: string }) =>
  query
    .selectFrom('nodes')
    .crossJoin('revisions')
    .select(['id', sql<string>`card -> 'paths'`.as('paths')])
    .where('id', 'in', entriesOf(ids))
    .whereRef('revisions.node', '=', 'nodes.id')
    .whereRef('revisions.version', '=', 'nodes.version'),
);

/**
 * What a claim with no id gets: the work already held, else the first ready that overlaps no claim. What overlaps is
 * passed a page a turn. The function that is returned makes the choice, from where that search ended.
 */
export async function prepareNextWork(stage: Stage, wanted: Wanted): Promise<(call: ReadCall) => NodeRow> {
  const search: Search = { wanted };
  while (stage.read((call) => searchPage(call, search)) === undefined) await nextTurn();
  return (call) => {
    for (;;) {
      const found = searchPage(call, search);
      if (found !== undefined) return found;
    }
  };
}

/** Undefined when the whole page overlaps. */
function searchPage(call: ReadCall, search: Search): NodeRow | undefined {
  const { db, actor, place } = call;
  const own = leaseOfSession(db, actor.name);
  if (own !== undefined) return requireNode(db, own.work);

  const after: QueuePosition | undefined = search.passed && positionOf(search.passed);
  const page = readyWork(call, {
    project: place.project,
    ...search.wanted,
    after,
    limit: after ? laterPages : firstPage,
  });
  const held = heldFootprints(db);
  const projectOf = (work: NodeRow): string | null => work.project ?? place.project ?? null;
  const collisionOf = (work: NodeRow): TelarError | undefined =>
    findCollision(db, footprintOf(db, { work: work.id, project: projectOf(work) }), held);
  if (page.length === 0) throw noneFree(search.passed && collisionOf(search.passed));
  const stored = db.all(pathsOfAll({ ids: JSON.stringify(page.map(({ id }) => id)) }));
  const pathsOf = new Map(stored.map(({ id, paths }) => [id, JSON.parse(paths) as string[]]));
  for (const work of page) {
    const wanted = { project: projectOf(work), paths: pathsOf.get(work.id) ?? [] };
    if (!held.some((other) => sharedPath(wanted, other) !== undefined) && collisionOf(work) === undefined)
      return work;
    search.passed = work;
  }
  return undefined;
}

function noneFree(lastCollision: TelarError | undefined): TelarError {
  return new TelarError(
    'not_ready',
    lastCollision ? say('queue.allOverlap', { collision: causeOf(lastCollision) }) : say('queue.noneReady'),
    '`telar work list` shows what the rest waits for. `telar work start TITLE` begins new work.',
  );
}
