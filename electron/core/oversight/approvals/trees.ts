import { hash } from 'node:crypto';
import { stateOfTree, type TreeState } from '#core/code/tree-state.ts';
import { findCheckout, realPath } from '#core/kernel/disk/checkout.ts';
import type { SimpleCommand } from '#shared/commands/reading.ts';

/** A working tree as it stood when an approval was requested. */
export interface BoundTree {
  folder: string;
  commit?: string;
  /** Stands for what was not committed. Absent when the tree was clean. */
  changes?: string;
  /** The files that the batch itself writes, so that its first command does not void its second. */
  except: string[];
}

/** By the top of each checkout. */
export type TreeStates = ReadonlyMap<string, TreeState | undefined>;

export async function statesOf(folders: string[]): Promise<TreeStates> {
  const states = [...new Set(folders)].map(async (folder) => [folder, await stateOfTree(folder)] as const);
  return new Map(await Promise.all(states));
}

/** The checkouts whose code a command could ship: any, on production, and otherwise the one that it pushes. */
export function treesShippedBy(steps: SimpleCommand[], cwd: string, isProduction: boolean): string[] {
  const shipping = steps.filter(({ effect }) => effect === 'record' || (isProduction && effect === 'write'));
  const folders = shipping.flatMap((step) => [step.actsIn ?? step.cwd ?? cwd, ...step.scripts]);
  return [...new Set(folders.flatMap((folder) => findCheckout(realPath(folder))?.tree ?? []))];
}

export function bindTree(folder: string, { commit, uncommitted }: TreeState, except: string[]): BoundTree {
  const changes = uncommitted.filter(([path]) => !except.includes(path));
  return {
    folder,
    commit,
    changes: changes.length === 0 ? undefined : hash('sha256', JSON.stringify(changes)),
    except,
  };
}

export function isAsBound({ folder, commit, changes, except }: BoundTree, states: TreeStates): boolean {
  const state = states.get(folder);
  const now = state && bindTree(folder, state, except);
  return now !== undefined && now.commit === commit && now.changes === changes;
}
