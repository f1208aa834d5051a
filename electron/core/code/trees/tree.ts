import { homedir } from 'node:os';
import { join, normalize, relative } from 'pathe';
import { findCheckout, kindOf, realPath } from '#core/kernel/disk/checkout.ts';
import type { Place } from '#core/kernel/dispatch/call.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';

/** A working tree: a checkout, or the folder of a project that is in none. A nested checkout is a tree of its own. */
export interface Tree {
  top: string;
  /** The project's folder, from which its paths are shown. */
  folder: string;
  project?: string;
}

const holdsHome = (folder: string): boolean => pathBelow(folder, realPath(homedir())) !== undefined;

/** The tree that a caller works in. The home folder is none, even where someone keeps their settings in git. */
export function treeOf({ tree, project }: Place): Tree | undefined {
  if (tree === undefined) return undefined;
  const top = [findCheckout(tree)?.tree, project && tree].find((each) => each && !holdsHome(each));
  return top ? { top: normalize(top), folder: normalize(tree), project } : undefined;
}

/** The tree that holds a path, if it is `own`, another worktree of it, or a repository inside it. */
export function relatedTree(own: Tree, path: string): Tree | undefined {
  const checkout = findCheckout(path);
  const top = checkout && normalize(checkout.tree);
  if (top === own.top) return own;
  if (top && checkout.commonDir === findCheckout(own.top)?.commonDir)
    return { ...own, top, folder: join(top, relative(own.top, own.folder)) };
  if (pathBelow(own.top, path) === undefined) return undefined;
  return top && pathBelow(own.top, top) ? { ...own, top } : own;
}

/** The main working tree of the repository that a tree is the top of. */
export function repositoryOf(top: string): string | undefined {
  return kindOf(join(top, '.git')) && findCheckout(top)?.mainTree;
}

/** From the project's folder. What lies beside it in the same repository is written as git does, `:/` and its path. */
export function shownPath({ top, folder }: Pick<Tree, 'top' | 'folder'>, path: string): string {
  return top === folder ? path : (pathBelow(folder, join(top, path)) ?? `:/${path}`);
}
