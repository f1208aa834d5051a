import { sql } from 'kysely';
import { join } from 'pathe';
import { hint } from '#core/guard/hints.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { covers, mayOverlap } from '#core/queue/claims/globs.ts';
import { liveLeases, type LeaseRow } from '#core/queue/claims/leases.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import type { Target } from '#shared/commands/reading.ts';
import type { Reason } from '#shared/operations/guard/guard.ts';

const mostTouches = 200;

/** The project-relative files among what is written. */
export function filesIn(tree: string | undefined, writes: Target[]): string[] {
  const files = writes
    .filter(({ unknown, reach }) => !unknown && reach !== 'worktree')
    .flatMap(({ path, glob = '' }) => (tree && pathBelow(tree, join(path, glob))) || []);
  return [...new Set(files)].slice(0, mostTouches);
}

function intrudes(target: Target, tree: string, taken: string[]): boolean {
  if (target.unknown === 'start' && target.reach !== 'worktree') return false;
  if (target.reach && pathBelow(target.path, tree) !== undefined && target.glob === undefined) return true;
  const path = pathBelow(tree, target.path);
  if (path === undefined || target.reach === 'worktree') return false;
  if (target.glob === undefined && !target.reach) return covers(taken, path);
  return taken.some((glob) => mayOverlap(glob, join(path, target.glob ?? '')));
}

const othersWithPaths = prepared(({ name }: { name: string }) => {
  const paths = sql<string>`revisions.card -> 'paths'`;
  return query
    .selectFrom('leases')
    .crossJoin('nodes')
    .crossJoin('revisions')
    .select(['leases.work', 'leases.session', 'leases.project', 'leases.tree', paths.as('paths')])
    .where('state', '=', sql.lit('live'))
    .where('session', '!=', name)
    .whereRef('nodes.id', '=', 'leases.work')
    .whereRef('revisions.node', '=', 'nodes.id')
    .whereRef('revisions.version', '=', 'nodes.version')
    .where(paths, '!=', '[]');
});
const touchOf = prepared(({ work, path }: { work: string; path: string }) =>
  query.selectFrom('touches').select('path').where('path', '=', path).where('work', '=', work),
);

/** A file is another lease's in every worktree of its project. Git rewrites only the tree that it is run in. */
export function pathsTaken({ db, actor, place }: ReadCall, writes: Target[]): Reason | undefined {
  if (writes.length === 0) return undefined;
  const clashes = db.all(othersWithPaths(actor)).flatMap((lease) => {
    const taken = JSON.parse(lease.paths) as string[];
    const isOurs = lease.project === null || lease.project === place.project;
    const treesFor = ({ reach }: Target): (string | undefined)[] => [
      lease.tree ?? undefined,
      isOurs && (reach !== 'worktree' || lease.tree === null) ? place.tree : undefined,
    ];
    const hits = writes.filter((target) =>
      treesFor(target).some((tree) => tree && intrudes(target, tree, taken)),
    );
    return hits.length === 0 ? [] : { lease, taken, what: hits.slice(0, 5).map(describe).join(', ') };
  });
  const [first] = clashes;
  if (first === undefined) return undefined;
  return {
    code: 'path_taken',
    message: clashes
      .map(
        ({ lease, taken, what }) =>
          `This writes ${what}, and ${lease.session} holds ${taken.join(', ')} for ${lease.work}.`,
      )
      .join(' '),
    hint: hint(
      'work.log',
      first.lease.work,
      `I need to write ${first.what}. Tell me when you are done.`,
      '--kind',
      'note',
    ),
  };
}

function describe({ path, glob = '', reach }: Target): string {
  return reach === 'worktree' ? `the whole working tree ${path}` : join(path, glob);
}

/** Records first touches, and warns of those that another live lease made before. */
export function recordTouches(call: Call, { work, project }: LeaseRow, files: string[]): void {
  const { db } = call;
  for (const path of files) {
    if (db.get(touchOf({ work, path }))) continue;
    const touch = query.selectFrom('touches').select('path').where('path', '=', path);
    db.run(query.insertInto('touches').values({ work, path }));
    const others = liveLeases
      .where('work', '!=', work)
      .where('project', 'is', project)
      .where((eb) => eb.exists(touch.where('touches.work', '=', eb.ref('leases.work'))));
    for (const other of db.all(others)) {
      call.notify({
        kind: 'warning',
        work: other.work,
        text: `${other.session} has also changed ${path}, for ${other.work}.`,
      });
    }
  }
}
