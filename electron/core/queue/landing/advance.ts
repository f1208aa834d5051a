import { catchUp } from '#core/code/changes/catch-up.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import { rootOf } from '#core/code/trees/root.ts';
import type { OpenTree } from '#core/code/trees/workshop.ts';
import { obstructedIn } from '#core/code/undo/rewrite.ts';
import { runGitAsOwner, type OwnersTools } from '#core/kernel/git/as-owner.ts';
import type { Entry, FileDifference } from '#core/kernel/git/entries.ts';
import { statusOf } from '#core/kernel/git/status.ts';
import { stageEntries } from '#core/kernel/git/update-index.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import { mergeEntries, type Stores } from './own-changes.ts';
import { cannotLand } from './refusal.ts';
import { expectAtRest } from './target.ts';

export type Staging = [path: string, Entry | null][];

/** What the index holds of the files that stay on disk as they are, while their branch moves under them. */
export interface Restaging {
  before: Staging;
  /** As the new commit has them. Git then sees nothing to write. */
  during: Staging;
  /** With whatever else was staged in them. */
  after: Staging;
}

/** Refuses if moving a checkout's branch would overwrite anything. `onDisk` are the files that have their change already. */
export async function planRestaging(
  stores: Stores,
  folder: string,
  differences: FileDifference[],
  onDisk: string[],
): Promise<Restaging> {
  await expectAtRest(folder);
  const uncommitted = new Map((await statusOf(folder)).files.map((file) => [file.path, file]));
  const own = new Set(onDisk);
  const restaging: Restaging = { before: [], during: [], after: [] };
  const [written, inTheWay]: [FileDifference[], string[]] = [[], []];
  for (const difference of differences) {
    const { path, before, after } = difference;
    const file = uncommitted.get(path);
    if (file === undefined && !own.has(path)) written.push(difference);
    else if (!own.has(path)) inTheWay.push(path);
    else {
      const staged = file ? file.staged : before;
      // What is staged and clashes with the change is an earlier form of that change.
      const merged = file?.isUnstaged === false ? staged : await mergeEntries(stores, staged, before, after);
      restaging.before.push([path, staged]);
      restaging.during.push([path, after]);
      restaging.after.push([path, merged === undefined ? after : merged]);
    }
  }
  inTheWay.push(...obstructedIn(folder, written));
  if (inTheWay.length > 0) throw cannotLand(say('landing.inTheWay', { folder, files: someOf(inTheWay, 20) }));
  return restaging;
}

/** Moves the branch of a checkout forward to `commit`, with its index and files, or leaves all as it was. */
export async function advanceCheckout(
  tree: OpenTree,
  commit: string,
  restaging: Restaging,
  tools: OwnersTools,
): Promise<void> {
  const { top } = tree;
  // What the owner has typed is recorded as theirs before the move, and the move as a move after it.
  const look = async (): Promise<unknown> => (await rootOf(tree)) && catchUp(tree).catch(faultIn);
  await look();
  if (restaging.during.length > 0) await stageEntries(top, restaging.during);
  // Its hook may take minutes, and agents wait for this tree.
  const merge = [
    '-c',
    'core.hooksPath=/dev/null',
    'merge',
    '--ff-only',
    '--no-autostash',
    '--no-overwrite-ignore',
    '--no-verify-signatures',
    '--quiet',
    commit,
  ];
  const { exitCode, stderr } = await runGitAsOwner(top, merge, { env: tools.env, onOutput: tools.onOutput });
  if (restaging.during.length > 0)
    await stageEntries(top, exitCode === 0 ? restaging.after : restaging.before);
  if (exitCode !== 0) throw cannotLand(say('landing.notMoved', { folder: top, output: stderr.trim() }));
  await look();
}
