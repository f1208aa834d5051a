import { maskPatch } from '#core/code/changes/mask-patch.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { restore } from '#core/code/undo/restore.ts';
import { explainFailure, type Recovery } from '#core/code/undo/rewrite.ts';
import { undo } from '#core/code/undo/undo.ts';
import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Books, Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { diskUseOf } from '#core/kernel/git/gc.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { Rewriting, snapshotOperations } from '#shared/operations/code/snapshots.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { iso } from '#shared/time.ts';
import { prune, retention, retentionOf } from './pruning.ts';
import { presentSnapshot, requireSnapshot } from './snapshots.ts';

export function snapshotHandlers(
  workshop: Workshop,
  recovery: Recovery,
  mask: Mask,
): Handlers<typeof snapshotOperations> {
  const masked = ({ patch, ...reply }: Rewriting): Rewriting => ({
    ...reply,
    patch: patch && maskPatch(patch, mask),
  });
  return {
    'snapshot.list': listSnapshots,

    'work.undo': {
      async prepare(stage, { id, dryRun = false }) {
        const work = stage.read(({ db }) => requireNode(db, id, 'work'));
        const reply = masked(await undo(workshop, stage, recovery, work, dryRun).catch(explainFailure));
        return () => reply;
      },
    },

    'snapshot.restore': {
      async prepare(stage, { id, paths, dryRun = false }) {
        const snapshot = stage.read(({ db }) => requireSnapshot(db, id));
        const reply = masked(
          await restore(workshop, stage, recovery, { snapshot, paths, dryRun }).catch(explainFailure),
        );
        return () => reply;
      },
    },

    'snapshot.usage': {
      async prepare(stage) {
        const usage = await usageOf(workshop, stage);
        return () => usage;
      },
    },

    'snapshot.prune': {
      async prepare(stage, chosen) {
        await stage.write((call) => {
          retention.write(call.db, { ...retentionOf(call.db), ...chosen });
          call.changed('snapshots');
        });
        await prune(workshop, stage, 'always');
        const usage = await usageOf(workshop, stage);
        return (call) => {
          call.changed('snapshots');
          return usage;
        };
      },
    },
  };
}

function listSnapshots(
  { db, place }: ReadCall,
  { work, project, limit, cursor }: ValidInput<'snapshot.list'>,
): Output<'snapshot.list'> {
  let newest = query
    .selectFrom('snapshots')
    .selectAll()
    .orderBy('key', 'desc')
    .limit(limit + 1);
  const inProject = chosenProject(db, place, project);
  if (work !== undefined) newest = newest.where('work', '=', requireNode(db, work, 'work').id);
  else if (inProject !== undefined) newest = newest.where('project', '=', inProject);
  if (cursor !== undefined) newest = newest.where('key', '<', readCursor(cursor, 1)[0]);
  return toPage(db.all(newest), limit, ({ key }) => [key], presentSnapshot);
}

async function usageOf(workshop: Workshop, books: Books): Promise<Output<'snapshot.usage'>> {
  const { bytes } = await workshop.withStore(({ place }) => diskUseOf(place));
  return books.read(({ db }) => {
    const { snapshots, oldest } = db.one(
      query
        .selectFrom('snapshots')
        .select(({ fn }) => [
          fn.countAll<number>().as('snapshots'),
          fn.min<number | null>('at').as('oldest'),
        ]),
    );
    return { ...retentionOf(db), bytes, snapshots, oldest: iso(oldest) };
  });
}
