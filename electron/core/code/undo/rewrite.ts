import type { Compilable } from 'kysely';
import { readdirSync } from 'node:fs';
import { join, relative } from 'pathe';
import { catchUp } from '#core/code/changes/catch-up.ts';
import { recordChange } from '#core/code/changes/changes.ts';
import { capture, recordSnapshot, type Captured } from '#core/code/snapshots/snapshots.ts';
import { statsOf } from '#core/code/trees/disk.ts';
import type { Tree } from '#core/code/trees/tree.ts';
import { blobsOf, type Version } from '#core/code/trees/versions.ts';
import { keepFile } from '#core/code/trees/watched-rows.ts';
import type { OpenTree, Workshop } from '#core/code/trees/workshop.ts';
import { enqueue, type JobKind } from '#core/kernel/background/jobs.ts';
import type { Books, Call } from '#core/kernel/dispatch/call.ts';
import type { Status } from '#core/kernel/git/status.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { query } from '#db/query.ts';
import { causeOf, TelarError, toFailure } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { Swap, type SwapPlan } from './swap.ts';

export interface Rewritten {
  path: string;
  before: Version;
  after: Version;
}

/** What is to change in one tree, which was caught up with in this same turn. */
export interface Rewrite {
  tree: OpenTree;
  status: Status;
  files: Rewritten[];
}

interface Purpose {
  reason: 'undo' | 'restore';
  work?: string;
  /** Commits with the changes. `snapshots` are those of the present, by the top of each tree. */
  done: (call: Call, snapshots: Map<string, string>) => void;
}

interface Intent {
  tree: Tree;
  plan: SwapPlan;
}

const rewriting = (ids: string[], flag: 0 | 1): Compilable =>
  query.updateTable('snapshots').set({ rewriting: flag }).where('id', 'in', ids);

/** The files could not be put back either. */
class HalfDone extends TelarError {}

/** For `catch`: a failure says in which state it has left the files. */
export function explainFailure(thrown: unknown): never {
  if (thrown instanceof HalfDone || toFailure(thrown).code !== 'internal') throw thrown;
  throw new TelarError('internal', say('code.nothingChanged', { cause: causeOf(thrown) }));
}

/** The files that cannot be written, because something that was never stored is in their way. */
export function obstructedIn(top: string, files: Rewritten[]): string[] {
  const leaving = new Set(files.flatMap(({ path, before }) => (before === null ? [] : path)));
  const isInTheWay = (path: string): boolean => {
    const stats = statsOf(join(top, path));
    if (!stats?.isDirectory()) return stats !== undefined && !leaving.has(path);
    const inside = readdirSync(join(top, path), { recursive: true, withFileTypes: true });
    return inside.some(
      (entry) => !entry.isDirectory() && !leaving.has(relative(top, join(entry.parentPath, entry.name))),
    );
  };
  const isBlocked = (path: string): boolean => {
    const parts = path.split('/');
    const folders = parts.slice(1).map((_, depth) => parts.slice(0, depth + 1).join('/'));
    const notFolder = folders.find((folder) => statsOf(join(top, folder))?.isDirectory() === false);
    const isNested = folders.some((folder) => statsOf(join(top, folder, '.git')));
    return isNested || isInTheWay(notFolder ?? path);
  };
  return files.flatMap(({ path, after }) => (after !== null && isBlocked(path) ? path : []));
}

/** Snapshots the present, and then changes all the files or none. Returns the id of the first snapshot. */
export async function rewrite(
  books: Books,
  recovery: JobKind<Intent>,
  rewrites: Rewrite[],
  { done, ...purpose }: Purpose,
): Promise<string | undefined> {
  const captured: (Rewrite & { present: Captured })[] = [];
  for (const each of rewrites) {
    await each.tree.store.expectKept(blobsOf(each.files.map(({ after }) => after)));
    captured.push({ ...each, present: await capture(each.tree, [], each.status) });
  }
  const begun = await books.write((call) =>
    captured.map(({ present, ...each }) => {
      const { top, folder, project } = each.tree;
      const snapshot = recordSnapshot(call, present, purpose);
      const plan = {
        top,
        snapshot,
        files: each.files.map(({ path, after }) => ({ path, isWritten: after !== null })),
      };
      call.db.run(rewriting([snapshot], 1));
      enqueue(call, recovery, { tree: { top, folder, project }, plan });
      return { ...each, snapshot, swap: new Swap(plan) };
    }),
  );
  const ids = begun.map(({ snapshot }) => snapshot);
  try {
    for (const { swap, tree, files } of begun)
      await swap.prepare(
        tree.store,
        files.map(({ after }) => after),
      );
    for (const { swap } of begun) await swap.apply();
    await books.write((call) => {
      for (const each of begun) record(call, each);
      call.db.run(rewriting(ids, 0));
      done(call, new Map(begun.map(({ tree, snapshot }) => [tree.top, snapshot])));
    });
  } catch (thrown) {
    try {
      for (const { swap } of begun) await swap.takeBack();
    } catch {
      throw new HalfDone('internal', say('code.halfDone', { cause: causeOf(thrown), snapshots: ids }));
    }
    // With no room for this either, the job finds nothing left to take back.
    await books.write(({ db }) => db.run(rewriting(ids, 0))).catch(() => {});
    throw thrown;
  }
  // The job clears what this cannot.
  for (const { swap } of begun) await swap.clear().catch(() => {});
  return ids[0];
}

function record(call: Call, { tree: { top, folder }, status, files }: Rewrite): void {
  for (const file of files) {
    keepFile(call.db, top, { path: file.path, version: file.after, stamp: null });
    recordChange(call, { ...file, tree: top, folder, head: status.commit ?? null, since: null }, 'move');
  }
}

/** It waits for the tree, and so for the rewrite. If that did not finish, the files go back to how they were. */
export function rewriteRecovery(workshop: Workshop): JobKind<Intent> {
  const run: JobKind<Intent>['run'] = ({ tree, plan }, books) =>
    workshop.at(books, tree, async (open) => {
      const swap = new Swap(plan);
      const snapshot = books.read(({ db }) =>
        db.get(query.selectFrom('snapshots').selectAll().where('id', '=', plan.snapshot)),
      );
      if (snapshot?.rewriting !== 1) return swap.clear();
      // Somebody may have edited these files since.
      const present = await capture(open).catch(() => undefined);
      await swap.takeBack();
      await books.write((call) => {
        const work = snapshot.work ?? undefined;
        if (present) recordSnapshot(call, present, { reason: 'restore', work });
        call.db.run(rewriting([snapshot.id], 0));
        if (work) appendTelarLine(call, work, 'action', say('code.undoCutShort'));
      });
      await catchUp(open);
    });
  return { name: 'put files back', atOnce: 4, run, recover: run };
}

export type Recovery = ReturnType<typeof rewriteRecovery>;
