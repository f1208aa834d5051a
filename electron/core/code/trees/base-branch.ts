import { headOf } from '#core/kernel/git/head.ts';
import { branchRef, type Ref } from '#core/kernel/git/refs.ts';

const usualNames = ['main', 'master', 'trunk', 'develop'];

/** The branch that work lands on: the remote's default, one of the usual names, or that of the main working tree. */
export async function baseBranchOf(repository: string, refs: Ref[]): Promise<string | undefined> {
  const defaults = refs.flatMap(({ target }) => /^refs\/remotes\/[^/]+\/(.+)/.exec(target ?? '')?.[1] ?? []);
  const named = [...defaults, ...usualNames].find((branch) =>
    refs.some(({ name }) => name === branchRef(branch)),
  );
  return named ?? (await headOf(repository))?.branch;
}

/** The base branch and its copies on the remotes. What any of them holds has landed. */
export async function baseRefsOf(repository: string, refs: Ref[]): Promise<Ref[]> {
  const base = await baseBranchOf(repository, refs);
  return refs.filter(({ name }) => name.replace(/^refs\/(heads|remotes\/[^/]+)\//, '') === base);
}
