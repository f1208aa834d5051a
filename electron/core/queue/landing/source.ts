import { lastChangeOf } from '#core/code/changes/changes.ts';
import { isStored, type FileSum } from '#core/code/changes/sum.ts';
import { statesIn, type Worked } from '#core/code/changes/whereabouts.ts';
import type { ContentStore } from '#core/code/trees/store.ts';
import { repositoryOf } from '#core/code/trees/tree.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { branchRef, type Ref } from '#core/kernel/git/refs.ts';
import type { Worktree } from '#core/kernel/git/worktrees.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { CodeState } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';
import { cannotLand } from './refusal.ts';

/** A line of commits that is the work's alone, and so can be merged as it is. */
export interface OwnLine {
  tip: string;
  /** Absent for a detached head. */
  branch?: string;
  /** Absent for a worktree that was removed. */
  folder?: string;
}

/** The main working tree of the one repository that a work changed. */
export function repositoryWorked(work: string, trees: Worked[]): string {
  const repositories = new Set(trees.map(({ top, repository }) => repositoryOf(top) ?? repository));
  const [repository] = repositories;
  if (repositories.size > 1)
    throw cannotLand(say('landing.severalRepositories', { work, trees: trees.map(({ top }) => top) }));
  if (repository === undefined || kindOf(repository) === undefined)
    throw cannotLand(say('landing.noRepository', { folder: trees[0]?.top ?? '' }));
  return repository;
}

/** The owner's checkout has none, nor has a worktree that holds other unfinished business. */
export function ownLineOf(
  db: Reader,
  work: string,
  trees: Worked[],
  { refs, worktrees }: { refs: Ref[]; worktrees: Worktree[] },
): OwnLine | undefined {
  const [only, ...others] = trees;
  if (
    only === undefined ||
    others.length > 0 ||
    only.top === worktrees[0]?.folder ||
    isShared(db, work, only.top)
  )
    return undefined;
  const worktree = kindOf(only.top) && worktrees.find(({ folder }) => folder === only.top);
  const lease = latestLease(db, work);
  const lastBranch =
    (lease?.tree && pathBelow(only.top, lease.tree) !== undefined && lease.branch) || undefined;
  // A worktree that has gone on to another branch no longer says where this work's commits are.
  if (worktree?.commit && (lastBranch === undefined || worktree.branch === lastBranch))
    return { tip: worktree.commit, branch: worktree.branch, folder: worktree.folder };
  const tip = lastBranch && !worktree && refs.find(({ name }) => name === branchRef(lastBranch))?.commit;
  return tip ? { tip, branch: lastBranch } : undefined;
}

function isShared(db: Reader, work: string, tree: string): boolean {
  const settled = query.selectFrom('reviews').select('work').where('status', '=', 'settled');
  const others = query
    .selectFrom('changes')
    .select('key')
    .where('tree', '=', tree)
    .where('undone_by', 'is', null);
  return db.get(others.where('work', '!=', work).where('work', 'not in', settled).limit(1)) !== undefined;
}

export interface Carried {
  file: FileSum;
  state: CodeState;
}

/** The files that a landing takes along, and a warning for those that it leaves behind. */
export async function filesCarried(
  books: Books,
  store: ContentStore,
  work: string,
  trees: Worked[],
): Promise<{ carried: Carried[]; warnings: Message[] }> {
  const [carried, discarded]: [Carried[], string[]] = [[], []];
  for (const tree of trees) {
    const states = await statesIn(store, tree);
    const files = tree.files
      .filter(isStored)
      .map((file, position) => ({ file, state: states[position] ?? 'none' }));
    // Lines that later work rewrote must land first, or that work could never follow.
    const missing = new Set(
      files.filter(
        ({ file, state }) => state === 'none' && !books.read(({ db }) => isBuiltOn(db, work, file)),
      ),
    );
    const names = [...missing].map(({ file }) => file.path);
    if (missing.size > 0 && kindOf(tree.top) === undefined)
      throw cannotLand(
        say('landing.treeGone', { top: tree.top, files: someOf(names) }),
        `telar snapshot list --work ${work}`,
      );
    carried.push(...files.filter((each) => !missing.has(each)));
    discarded.push(...names);
  }
  if (carried.length === 0 && discarded.length > 0)
    throw cannotLand(say('landing.allDiscarded', { work }), `telar snapshot list --work ${work}`);
  const unstored = trees.flatMap(({ files }) => files.flatMap((file) => (isStored(file) ? [] : file.path)));
  const warnings = [
    ...(discarded.length > 0 ? [say('landing.discarded', { files: someOf(discarded) })] : []),
    ...(unstored.length > 0 ? [say('landing.unstored', { files: someOf(unstored) })] : []),
  ];
  return { carried, warnings };
}

function isBuiltOn(db: Reader, work: string, { last }: FileSum): boolean {
  const latest = lastChangeOf(db, last.tree, last.path);
  return latest?.origin === 'agent' && latest.work !== work && latest.undone_by === null;
}
