import { catchUp } from '#core/code/changes/catch-up.ts';
import { changesOf } from '#core/code/changes/changes.ts';
import { catchUpWithWork } from '#core/code/changes/settle.ts';
import { sharersOf, without } from '#core/code/changes/sum.ts';
import { treeGone } from '#core/code/snapshots/snapshots.ts';
import { lastSeen, rootOf } from '#core/code/trees/root.ts';
import { shownPath } from '#core/code/trees/tree.ts';
import { isUnstored } from '#core/code/trees/versions.ts';
import type { OpenTree, Workshop } from '#core/code/trees/workshop.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { stageFiles } from '#core/kernel/git/update-index.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { entriesOf } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { Rewriting } from '#shared/operations/code/snapshots.ts';
import { warned, type Message } from '#shared/wording.ts';
import { faultIn } from '../trees/faults.ts';
import { patchOf, pathsOf } from './preview.ts';
import { obstructedIn, rewrite, type Recovery, type Rewrite } from './rewrite.ts';
import { sitesOf, type Site } from './sites.ts';

interface Plan extends Rewrite, Pick<Site, 'origins'> {
  /** The files whose changes no longer count as the work's, whether or not anything is left of them. */
  undone: string[];
  /** Each list below holds paths as they are shown. */
  conflicts: string[];
  shared: Message[];
  unstored: string[];
}

/** Takes back one work's changes, in every tree that holds them, and nobody else's. */
export async function undo(
  workshop: Workshop,
  books: Books,
  recovery: Recovery,
  work: NodeRow,
  dryRun: boolean,
): Promise<Rewriting> {
  await catchUpWithWork(workshop, books, work.id);
  const all = await sitesOf(workshop, books, work);
  const [gone, there] = [all.filter(({ top }) => !kindOf(top)), all.filter(({ top }) => kindOf(top))];
  if (gone[0] && there.length === 0) throw treeGone(gone[0].top);

  return workshop.atAll(books, there, async (trees) => {
    const plans = await Promise.all(
      trees.map((tree) => planIn(tree, work.id, there.find(({ top }) => top === tree.top)?.origins)),
    );
    expectClean(work.id, plans);
    const unstored = plans.flatMap((plan) => plan.unstored);
    const warnings = [
      ...gone.map(({ top }) => say('code.treeGone', { top })),
      ...plans.filter(takesBackLanding).map(({ tree: { top } }) => say('code.undoneOnBase', { top })),
      ...(unstored.length > 0 ? [say('code.staysUnstored', { files: someOf(unstored) })] : []),
    ];
    const files = pathsOf(plans);
    if (dryRun) return { files, patch: await patchOf(workshop.store, plans), ...warned(warnings) };

    const rewrites = plans.filter((plan) => plan.files.length > 0);
    if (rewrites.length === 0) return { files, ...warned(warnings) };
    const snapshot = await rewrite(books, recovery, rewrites, {
      reason: 'undo',
      work: work.id,
      done(call, snapshots) {
        for (const { tree, origins, undone } of rewrites) {
          const paths = entriesOf(JSON.stringify(undone));
          const ofWork = query
            .updateTable('changes')
            .where('work', '=', work.id)
            .where('undone_by', 'is', null);
          call.db.run(
            ofWork
              .where('tree', 'in', origins)
              .where('path', 'in', paths)
              .set({ undone_by: snapshots.get(tree.top) }),
          );
        }
        appendLine(call, work.id, {
          kind: 'action',
          text: say('code.undone', { files: someOf(files) }),
          boilerplate: true,
        });
      },
    });
    for (const each of rewrites) warnings.push(...(await restage(each)));
    return { files, snapshot, ...warned(warnings) };
  });
}

const takesBackLanding = ({ tree, origins, files }: Plan): boolean =>
  files.length > 0 && origins.some((origin) => origin !== tree.top);

async function planIn(tree: OpenTree, work: string, origins: string[] = []): Promise<Plan> {
  const status = await catchUp(tree);
  const root = await rootOf(tree);
  if (status === undefined || root === undefined) throw treeGone(tree.top);
  const changes = tree.books
    .read(({ db }) => changesOf(db, work))
    .filter((change) => origins.includes(change.tree));
  const byPath = Map.groupBy(changes, ({ path }) => path);
  const present = await lastSeen(tree, root, [...byPath.keys()]);
  const plan: Plan = {
    tree,
    origins,
    status,
    files: [],
    undone: [],
    conflicts: [],
    shared: [],
    unstored: [],
  };
  for (const [path, ofFile] of byPath) {
    const [file, before, others] = [shownPath(tree, path), present.get(path) ?? null, sharersOf(ofFile)];
    const { version: after, isClean } = await without(tree.store, before, ofFile);
    if (before !== after && (isUnstored(after) || isUnstored(ofFile.at(-1)?.after ?? null)))
      plan.unstored.push(file);
    else if (before !== after && others.length > 0)
      plan.shared.push(say('code.sharedFile', { file, others }));
    else if (!isClean) plan.conflicts.push(file);
    else {
      plan.undone.push(path);
      if (before !== after) plan.files.push({ path, before, after });
    }
  }
  plan.conflicts.push(...obstructedIn(tree.top, plan.files).map((path) => shownPath(tree, path)));
  return plan;
}

function expectClean(work: string, plans: Plan[]): void {
  const conflicts = plans.flatMap((plan) => plan.conflicts);
  const causes = [
    ...(conflicts.length > 0 ? [say('code.changedSince', { files: someOf(conflicts, 20) })] : []),
    ...plans.flatMap(({ shared }) => shared).slice(0, 20),
  ];
  if (causes.length > 0) throw new TelarError('conflict', say('code.cannotUndo', { work, causes }));
}

/** A file that was staged as it stood is staged as it stands now, or the next commit would bring the work back. */
async function restage({ tree, status, files }: Rewrite): Promise<Message[]> {
  const rewritten = new Set(files.map(({ path }) => path));
  const staged = status.files.flatMap(({ path, isUnstaged }) =>
    rewritten.has(path) && !isUnstaged ? path : [],
  );
  if (staged.length === 0) return [];
  return stageFiles(tree.top, staged).then(
    () => [],
    (thrown: unknown) => [say('code.stillStaged', { files: someOf(staged), cause: faultIn(thrown) })],
  );
}
