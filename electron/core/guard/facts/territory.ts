import { sql } from 'kysely';
import { join } from 'pathe';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { GlobIndex } from '#core/queue/claims/globs.ts';
import { firstOverlap } from '#core/queue/claims/overlap.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import type { Target } from '#shared/commands/reading.ts';
import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';

/** The project-relative files among what is written. */
export function filesIn(tree: string | undefined, writes: Target[]): string[] {
  const files = writes
    .filter(({ unknown, reach }) => !unknown && reach !== 'worktree')
    .flatMap(({ path, glob = '' }) => (tree && pathBelow(tree, join(path, glob))) || []);
  return [...new Set(files)];
}

function intrudes(target: Target, tree: string, taken: string[], index: GlobIndex<string>): boolean {
  if (target.unknown === 'start' && target.reach !== 'worktree') return false;
  if (target.reach && pathBelow(target.path, tree) !== undefined && target.glob === undefined) return true;
  const path = pathBelow(tree, target.path);
  if (path === undefined || target.reach === 'worktree') return false;
  if (target.glob === undefined && !target.reach) return index.covering(path).length > 0;
  return firstOverlap(taken, [join(path, target.glob ?? '')]) !== undefined;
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

/** Something that a command writes, and another claim has declared. */
export interface Clash {
  work: string;
  session: string;
  taken: string[];
  what: Said[];
}

/** A file is another claim's in every worktree of its project. Git rewrites only the tree that it is run in. */
export function clashesWith({ db, actor, place }: ReadCall, writes: Target[]): Clash[] {
  if (writes.length === 0) return [];
  return db.all(othersWithPaths(actor)).flatMap((lease) => {
    const taken = JSON.parse(lease.paths) as string[];
    const index = new GlobIndex(taken.map((glob) => [glob, glob]));
    const isOurs = lease.project === null || lease.project === place.project;
    const treesFor = ({ reach }: Target): (string | undefined)[] => [
      lease.tree ?? undefined,
      isOurs && (reach !== 'worktree' || lease.tree === null) ? place.tree : undefined,
    ];
    const hits = writes.filter((target) =>
      treesFor(target).some((tree) => tree && intrudes(target, tree, taken, index)),
    );
    return hits.length === 0
      ? []
      : { work: lease.work, session: lease.session, taken, what: hits.slice(0, 5).map(describe) };
  });
}

function describe({ path, glob = '', reach }: Target): Said {
  return reach === 'worktree' ? say('guard.wholeTree', { path }) : join(path, glob);
}
