import { repositoryOf, treeOf } from '#core/code/trees/tree.ts';
import { projectsInUse } from '#core/identity/projects/in-use.ts';
import { chosenProject } from '#core/identity/projects/locate.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import { trailersOf } from '#core/kernel/git/log.ts';
import { commitNamed } from '#core/kernel/git/refs.ts';
import type { CommitSearch } from '#core/loom/cards/search.ts';
import { aiLinesIn } from './commits.ts';
import type { LineLedger } from './ledger.ts';
import type { ProjectTree } from './named-file.ts';

/** The work of a commit is that whose lines it added, and that which its `Telar-Work` trailers name. */
export function commitSearch(ledger: LineLedger): CommitSearch {
  async function worksIn(tree: ProjectTree, name: string): Promise<string[]> {
    const commit = repositoryOf(tree.top) && (await commitNamed(tree.top, name));
    if (!commit) return [];
    // A merge is compared with the branch that it was made on.
    const from = await commitNamed(tree.top, `${commit}^`);
    const lines = await ledger.recalling(tree, (memory) =>
      aiLinesIn(memory, tree.top, [{ from, to: commit }]),
    );
    return [
      ...new Set(lines.flatMap(({ author }) => author.work ?? [])),
      ...(await trailersOf(tree.top, commit, 'Telar-Work')),
    ];
  }

  return async (stage, named, name) => {
    const projects = stage.read(({ db, place }) => {
      const chosen = chosenProject(db, place, named);
      return db.all(chosen ? projectsInUse.where('id', '=', chosen) : projectsInUse);
    });
    const works: string[] = [];
    for (const { id: project, path } of projects) {
      const tree = kindOf(path) && treeOf({ tree: path, project });
      if (tree) works.push(...(await worksIn({ ...tree, project }, name)));
    }
    return works;
  };
}
