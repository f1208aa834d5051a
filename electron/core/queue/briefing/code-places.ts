import { locate, type Location } from '#core/code/changes/whereabouts.ts';
import { sumOfWork } from '#core/code/changes/work-changes.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import { treeOf } from '#core/code/trees/tree.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { whereIsCommit } from './blocker-commits.ts';

/** For a work and its closed blockers, by id, the sentences that say where their code is. */
export type CodePlaces = ReadonlyMap<string, string>;

const blockersChecked = 20;

export async function findCodePlaces(workshop: Workshop, stage: Stage, work: string): Promise<CodePlaces> {
  const blockers = stage.read(({ db }) =>
    db.all(targetsOf(work, 'blocked_by').where('nodes.status', '=', 'closed').limit(blockersChecked)),
  );
  const places = new Map<string, string>();
  for (const id of [work, ...blockers.map((blocker) => blocker.id)]) {
    const lease = stage.read(({ db }) => latestLease(db, id));
    if (lease === undefined) continue;
    const sentences = await Promise.all([
      id === work ? undefined : whereIsCommit(lease, stage.place.cwd),
      whereAreChanges(workshop, stage, id, lease.branch).catch(
        (thrown: unknown) => `Where its changes are is not known. ${faultIn(thrown).text}`,
      ),
    ]);
    if (sentences.some(Boolean)) places.set(id, sentences.filter(Boolean).join('\n'));
  }
  return places;
}

/** Undefined for a work of which no change was recorded. */
async function whereAreChanges(
  workshop: Workshop,
  stage: Stage,
  work: string,
  lastBranch: string | null,
): Promise<string | undefined> {
  const { trees } = await sumOfWork(workshop, stage, work);
  if (trees.length === 0) return undefined;
  const location = await workshop.withStore((store) => locate(store, trees));
  const branch = location.branch ?? lastBranch ?? undefined;
  return `${placeOf({ ...location, branch }, treeOf(stage.place)?.top)} To see them: telar work diff ${work}`;
}

function placeOf({ code, folder, branch }: Location, callersTree: string | undefined): string {
  const tree = folder === callersTree ? 'your working tree' : `${folder}, which is not your working tree`;
  const where = [branch && `on branch ${branch}`, folder && `in ${tree}`].filter(Boolean).join(' ');
  return {
    none: 'Its changes are no longer in any working tree or commit.',
    uncommitted: `Its changes have not landed: they are uncommitted ${where}.`,
    unmerged: `Its changes have not landed: they were committed ${where || 'on another branch'}.`,
    landed: 'Its changes have landed on the base branch.',
  }[code];
}
