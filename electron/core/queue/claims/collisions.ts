import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { reachFrom } from '#core/loom/links/graph.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { liveLeases, type LeaseRow } from './leases.ts';
import { firstOverlap } from './overlap.ts';

/** What a lease keeps for itself. */
export interface Footprint {
  work: string;
  project: string | null;
  paths: string[];
  exclusive: string[];
}

export type HeldFootprint = Footprint & { session: string };

export function footprintOf(db: Reader, { work, project }: Pick<LeaseRow, 'work' | 'project'>): Footprint {
  const node = requireNode(db, work);
  const resources = reachFrom(db, [node]).filter(({ type }) => type === 'resource');
  const exclusive = resources.filter((resource) => cardOf(db, resource).exclusive).map(({ id }) => id);
  return { work, project, paths: cardOf(db, node).paths ?? [], exclusive };
}

export function heldFootprints(db: Reader): HeldFootprint[] {
  return db.all(liveLeases).map((lease) => ({ ...footprintOf(db, lease), session: lease.session }));
}

/** The refusal for work that would share paths or an exclusive resource with a live lease. */
export function findCollision(db: Reader, wanted: Footprint, held?: HeldFootprint[]): TelarError | undefined {
  if (wanted.paths.length + wanted.exclusive.length === 0) return undefined;
  for (const other of held ?? heldFootprints(db)) {
    if (other.work === wanted.work) continue;
    const contested =
      wanted.exclusive.find((resource) => other.exclusive.includes(resource)) ?? sharedPath(wanted, other);
    if (contested === undefined) continue;
    return new TelarError(
      'conflict',
      say('queue.collision', { work: wanted.work, session: other.session, other: other.work, contested }),
      `Take other work, or leave its holder a note: telar work log ${other.work} TEXT --kind note`,
    );
  }
  return undefined;
}

/** Refuses an edit that has made two live leases overlap. */
export function expectLeasesApart(db: Reader): void {
  const held = heldFootprints(db);
  for (const footprint of held) {
    const collision = findCollision(db, footprint, held);
    if (collision !== undefined) throw collision;
  }
}

export function sharedPath(
  wanted: Pick<Footprint, 'project' | 'paths'>,
  other: Footprint,
): string | undefined {
  if (wanted.project !== other.project) return undefined;
  return firstOverlap(other.paths, wanted.paths);
}
