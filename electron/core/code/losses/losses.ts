import { join } from 'pathe';
import { catchUp } from '#core/code/changes/catch-up.ts';
import { differencesInStash, type DoomedTip } from '#core/code/snapshots/commits.ts';
import { statsOf } from '#core/code/trees/disk.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import { isCache, isRebuildable } from '#core/code/trees/rebuildable.ts';
import { rootOf } from '#core/code/trees/root.ts';
import { relatedTree, shownPath, type Tree } from '#core/code/trees/tree.ts';
import type { OpenTree, Workshop } from '#core/code/trees/workshop.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import type { SimpleCommand } from '#shared/commands/reading.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import { shortened } from '#shared/shortened.ts';
import type { Message } from '#shared/wording.ts';
import { discardsIn, type Discard } from './discards.ts';
import { madeBy, othersCommits, othersFiles, type Discarder } from './ownership.ts';
import { stakesOf, type Stake } from './stakes.ts';

/** A tree that a command may discard something from, and so is snapshotted before it. */
export interface Endangered {
  tree: Tree;
  tips: DoomedTip[];
  /** The position of the first step that does. */
  step: number;
}

export interface Harm {
  /** By the position of a step: what it would lose that is not the agent's to lose. */
  losses: Map<number, Message>;
  endangered: Endangered[];
}

interface Line {
  steps: SimpleCommand[];
  /** What a step goes on to run, by way of scripts. */
  reachedBy(step: SimpleCommand): SimpleCommand[];
}

/** Judges a command by the real state of the trees. One that discards nothing starts no process. */
export async function harmOf(
  workshop: Workshop,
  books: Books,
  own: Tree | undefined,
  line: Line,
  discarder: Discarder,
): Promise<Harm> {
  const direct = discardsIn(line.steps);
  const harm: Harm = { losses: new Map(), endangered: [] };
  for (const [step, command] of line.steps.entries()) {
    // A script removes what its own variables name all the time, and only what can be told counts.
    const inScripts =
      command.effect === 'read'
        ? []
        : discardsIn(line.reachedBy(command))
            .flat()
            .filter((each) => each.kind !== 'removal' || !each.target.unknown);
    const discards = [...(direct[step] ?? []), ...inScripts].filter(mayMatter);
    if (discards.length === 0) continue;
    const lost = await lossesBy(workshop, books, own, discards, discarder, (tree, tips) => {
      const known = harm.endangered.find((each) => each.tree.top === tree.top);
      if (known) known.tips.push(...tips);
      else harm.endangered.push({ tree, tips: [...tips], step });
    }).catch((thrown: unknown) => [say('code.cannotTell', { cause: faultIn(thrown) })]);
    if (lost.length > 0) harm.losses.set(step, say('kernel.clauses', { parts: lost }));
  }
  return harm;
}

const mayMatter = (discard: Discard): boolean =>
  discard.kind !== 'removal' ||
  discard.target.unknown !== undefined ||
  statsOf(discard.target.path) !== undefined;

async function lossesBy(
  workshop: Workshop,
  books: Books,
  own: Tree | undefined,
  discards: Discard[],
  discarder: Discarder,
  endanger: (tree: Tree, tips: DoomedTip[]) => void,
): Promise<Message[]> {
  const home = { tree: own, listingOf: (top: string) => workshop.listingOf(top) };
  const stakes = await workshop.withStore(() => stakesOf(discards, home));
  const losses: Message[] = [];
  for (const [top, all] of Map.groupBy(stakes, (stake) => stake.top)) {
    const related = own && relatedTree(own, top);
    const tree = related?.top === top ? related : { top, folder: top, project: own?.project };
    const stake = {
      top,
      files: [...new Map(all.flatMap(({ files }) => files).map((file) => [file.path, file])).values()],
      ignored: [...new Set(all.flatMap(({ ignored }) => ignored))],
      tips: all.flatMap(({ tips }) => tips),
      history: all.find(({ history }) => history)?.history,
    };
    const lost = await workshop.at(books, tree, (open) => lossesIn(open, stake, discarder, top === own?.top));
    if (lost.length > 0 || related?.top === top) endanger(tree, stake.tips);
    losses.push(...(top === own?.top ? lost : lost.map((loss) => say('code.lossIn', { loss, top }))));
  }
  return losses;
}

async function lossesIn(
  tree: OpenTree,
  { top, files, ignored, tips, history }: Stake,
  discarder: Discarder,
  isOwnTree: boolean,
): Promise<Message[]> {
  const isMadeByAgent = madeBy(tree, discarder);
  const isWatched = (await rootOf(tree)) !== undefined;
  // A scratch repository that the agent cloned or began is its own, with all that is in it.
  if (!isOwnTree && statsOf(join(top, '.git'))?.isDirectory() && isMadeByAgent(join(top, '.git'))) return [];
  if (isWatched && files.length > 0) await catchUp(tree);

  const shown = (paths: string[]): Message => someOf(paths.map((path) => shownPath(tree, path)));
  const others = await othersFiles(
    tree,
    files.filter(({ path, isTracked }) => isTracked || !isCache(path)),
    discarder,
  );
  const valued = ignored
    .filter((path) => (tree.isPrivate(join(top, path)) && !isCache(path)) || !isRebuildable(path))
    .filter((path) => !isMadeByAgent(join(top, path)));
  const losses = [
    ...(history ? [say('code.losesHistory', { path: history })] : []),
    ...(others.length > 0 ? [say('code.losesChanges', { files: shown(others) })] : []),
    ...(valued.length > 0 ? [say('code.losesIgnored', { files: shown(valued) })] : []),
  ];
  for (const tip of tips) {
    const commits = await othersCommits(tree, tip, discarder);
    if (commits.length === 0) continue;
    const named = commits.map(({ commit, subject }) => `${commit.slice(0, 7)} ${shortened(subject, 60)}`);
    losses.push(
      tip.kind === 'stash'
        ? say('code.losesStash', { name: shortened(tip.name), files: await filesOfStash(tree, tip) })
        : say('code.losesCommits', { name: tip.name, commits: someOf(named, 5) }),
    );
  }
  return losses;
}

async function filesOfStash(tree: OpenTree, { commit }: DoomedTip): Promise<Message> {
  const differences = await differencesInStash(tree.top, commit);
  return someOf(differences.map(({ path }) => shownPath(tree, path)));
}
