import { treesOf } from '#core/code/changes/sum.ts';
import type { ContentStore } from '#core/code/trees/store.ts';
import { shownPath } from '#core/code/trees/tree.ts';
import { patchBetween } from '#core/kernel/git/diff-tree.ts';
import type { Rewrite, Rewritten } from './rewrite.ts';

type Planned = { tree: Pick<Rewrite['tree'], 'top' | 'folder'>; files: Rewritten[] };

const shown = (plans: Planned[]): Rewritten[] =>
  plans.flatMap(({ tree, files }) => files.map((file) => ({ ...file, path: shownPath(tree, file.path) })));

export function pathsOf(plans: Planned[]): string[] {
  return [...new Set(shown(plans).map(({ path }) => path))].sort();
}

/** From the files as they are to how they would be. */
export async function patchOf(store: ContentStore, plans: Planned[]): Promise<string> {
  return patchBetween(store.place, ...(await treesOf(store, shown(plans))));
}
