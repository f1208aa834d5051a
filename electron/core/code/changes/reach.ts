import { dirname } from 'pathe';
import { relatedTree, type Tree } from '#core/code/trees/tree.ts';
import { namesIn } from '#shared/commands/options.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import type { SimpleCommand, Target } from '#shared/commands/reading.ts';
import { discardsOf } from '../losses/discards.ts';

/** What a tool call may change, as far as its words say. */
export interface Reach {
  trees: Tree[];
  /** The files and folders that it names. */
  targets: Target[];
  /** An edit changes only its targets. A command may change anything. */
  isEdit: boolean;
  /** It moves between commits or stashes, and `also` runs something that may write any file. */
  moves?: 'only' | 'also';
  /** It adds, commits or pushes. */
  records?: boolean;
}

/** That of a command which only reads. */
export const noReach: Reach = { trees: [], targets: [], isEdit: false };

const movers = namesIn('checkout switch pull merge rebase cherry-pick am stash bisect');

/** `steps` is empty for an edit. The paths of `writes` have their links resolved. */
export function reachOf(own: Tree, steps: SimpleCommand[], writes: Target[]): Reach {
  const isEdit = steps.length === 0;
  const targets = writes.filter(({ unknown, reach }) => !unknown && reach !== 'worktree');
  const acting = steps.filter(({ effect }) => effect !== 'read');
  const folders = [
    ...(isEdit ? [] : [own.top]),
    ...acting.flatMap(({ actsIn, cwd }) => actsIn ?? cwd ?? []),
    ...targets.map(({ path, glob }) => (glob === undefined ? dirname(path) : path)),
  ];
  const trees = new Map(
    [...new Set(folders)].flatMap((folder) => relatedTree(own, folder) ?? []).map((tree) => [tree.top, tree]),
  );
  const mayWriteAnything = (step: SimpleCommand): boolean =>
    step.effect === 'write' &&
    !step.routine &&
    step.program[0] !== 'git' &&
    step.writes.every(({ unknown }) => unknown);
  const moves = acting.some(isMove) ? (acting.some(mayWriteAnything) ? 'also' : 'only') : undefined;
  return {
    trees: [...trees.values()],
    targets,
    isEdit,
    moves,
    records: acting.some(({ effect }) => effect === 'record') || undefined,
  };
}

function isMove(step: SimpleCommand): boolean {
  const [program, command = '', further] = step.program;
  if (program === 'gh') return further === 'checkout';
  return (
    program === 'git' && movers.includes(command) && !discardsOf(step).some(({ kind }) => kind === 'edits')
  );
}

/** The files that an edit names in a tree. Undefined for a command, which takes a look at all. */
export function filesReached({ isEdit, targets, trees }: Reach, top: string): string[] | undefined {
  if (!isEdit) return undefined;
  const nested = trees.filter((tree) => pathBelow(top, tree.top));
  return targets.flatMap(({ path }) =>
    nested.some((tree) => pathBelow(tree.top, path) !== undefined) ? [] : pathBelow(top, path) || [],
  );
}
