import { join } from 'node:path';
import { changesOf, lastKeyOf } from '#core/code/changes/changes.ts';
import { sumOfWork } from '#core/code/changes/work-changes.ts';
import { shownPath } from '#core/code/trees/tree.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { differencesBetween } from '#core/kernel/git/diff-tree.ts';
import type { Entry, FileDifference } from '#core/kernel/git/entries.ts';
import { commitsOnlyIn } from '#core/kernel/git/log.ts';
import { mergeCommits, trialCommit } from '#core/kernel/git/merge-tree.ts';
import { refsOf, branchRef } from '#core/kernel/git/refs.ts';
import { statusOf } from '#core/kernel/git/status.ts';
import { treeWith } from '#core/kernel/git/update-index.ts';
import { worktreesOf } from '#core/kernel/git/worktrees.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { planJoined, planOf } from '#core/queue/plans/plans.ts';
import { type Reader } from '#db/store.ts';
import { type Row } from '#db/tables.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { Preview } from '#shared/operations/queue/landing.ts';
import type { Message } from '#shared/wording.ts';
import { commitMessageOf } from './commit-message.ts';
import { applyOwnChanges, type Stores } from './own-changes.ts';
import { expectBlockersLanded, expectFinished } from './preconditions.ts';
import { cannotLand } from './refusal.ts';
import { filesCarried, ownLineOf, repositoryWorked, type OwnLine } from './source.ts';
import { targetOf, type Target } from './target.ts';

export interface Request {
  kind: Row<'landings'>['kind'];
  work: string;
  into?: string;
  message?: string;
  squash?: boolean;
  draft?: boolean;
}

/** All that a landing will do, worked out without changing a ref, an index or a file. */
export interface Plan {
  work: string;
  /** The key of its last change. */
  upTo: number;
  repository: string;
  /** The trees that it changed, and in the last of them, the project's folder. */
  tops: string[];
  place: { top: string; folder: string };
  target: Target;
  line?: OwnLine;
  /** The tree of the commit that takes what is uncommitted, on top of the line, or else of the target. */
  leftover?: string;
  /** Its files that are changed on disk already, by the top of their tree. */
  onDisk: Map<string, string[]>;
  /** What changes on the target. Empty when all of it is there already. */
  differences: FileDifference[];
  preview: Preview;
  warnings: Message[];
}

/** Undefined for a work that changed no file. */
export async function planLanding(
  workshop: Workshop,
  books: Books,
  request: Request,
): Promise<Plan | undefined> {
  const { work } = request;
  books.read(({ db }) => expectFinished(db, work));
  const whole = request.kind === 'join' ? undefined : books.read(({ db }) => planOf(db, work));
  if (whole?.branch && whole.repository) return planWhole(books, request, whole.repository, whole.branch);
  const { files, trees } = await sumOfWork(workshop, books, work);
  const last = files.map((file) => file.last).sort((a, b) => b.key - a.key)[0];
  if (last === undefined) return undefined;
  const repository = repositoryWorked(work, trees);
  const [refs, worktrees] = await Promise.all([refsOf(repository), worktreesOf(repository)]);
  const target = await targetOf(repository, { refs, worktrees }, request);
  const found = books.read(({ db }) => ownLineOf(db, work, trees, { refs, worktrees }));
  // A part's branch began on its plan's, and has the other parts too.
  const isPart = request.kind !== 'join' && books.read(({ db }) => planJoined(db, work)) !== undefined;
  const line = isPart || found?.branch === target.branch ? undefined : found;
  const place = { top: last.tree, folder: last.folder };

  return workshop.withStore(async (store) => {
    const stores = { repository, store };
    const { carried, warnings } = await filesCarried(books, store, work, trees);
    const unlanded = carried.filter(({ state }) => state !== 'landed' || !target.isBase);
    if (unlanded.length > 0 && target.isBase) await expectBlockersLanded(workshop, books, work);

    const dirty = new Set(
      (line?.folder ? await statusOf(line.folder) : undefined)?.files.map(({ path }) => path),
    );
    const loose = line ? carried.filter(({ file }) => dirty.has(file.last.path)) : unlanded;
    const start = line?.tip ?? target.commit;
    const changes = books.read(({ db }) => changesOf(db, work));
    const { entries, conflicts } = await applyOwnChanges(
      stores,
      start,
      loose.map(({ file }) => file),
      changes,
      line?.folder,
    );
    if (conflicts.length > 0) throw conflictIn(work, line?.branch ?? target.branch, conflicts);
    const leftover = entries.size === 0 ? undefined : await treeAfter(stores, start, entries);

    let result = leftover ?? target.commit;
    if (line && unlanded.length > 0) {
      const tip = leftover ? await trialCommit(repository, leftover, start) : start;
      result = await tryMerge({ repository, target, place, warnings }, tip, request);
    }
    const differences =
      unlanded.length === 0 ? [] : await differencesBetween(repository, target.commit, result);
    const inPlace = loose.filter(({ state }) => line !== undefined || /^(uncommitted|none)$/.test(state));
    const preview = {
      into: target.branch,
      from: line && (line.branch ?? line.tip.slice(0, 10)),
      commits: line ? (await commitsOnlyIn(repository, line.tip, [target.commit])).commits : [],
      uncommitted: [...entries.keys()].map((path) => shownPath(place, path)),
      files: differences.map(({ path }) => shownPath(place, path)),
      message: books.read(({ db }) => commitMessageOf(db, work, request.message)),
    };
    const onDisk = new Map(
      trees.map(({ top }) => [
        top,
        inPlace.flatMap(({ file }) => (file.last.tree === top ? file.last.path : [])),
      ]),
    );
    const upTo = books.read(({ db }) => lastKeyOf(db, work));
    return {
      work,
      upTo,
      repository,
      tops: trees.map(({ top }) => top),
      place,
      target,
      line,
      leftover,
      onDisk,
      differences,
      preview,
      warnings,
    };
  });
}

/** That of a plan's own branch, which has nothing uncommitted and no worktree. */
async function planWhole(books: Books, request: Request, repository: string, branch: string): Promise<Plan> {
  const { work } = request;
  const [refs, worktrees] = await Promise.all([refsOf(repository), worktreesOf(repository)]);
  const target = await targetOf(repository, { refs, worktrees }, request);
  const tip = refs.find(({ name }) => name === branchRef(branch))?.commit;
  if (tip === undefined) throw cannotLand(say('landing.noSuchBranch', { branch, folder: repository }));
  const { project, upTo, message } = books.read(({ db }) => ({
    project: projectFolderOf(db, work),
    upTo: lastKeyOf(db, work),
    message: commitMessageOf(db, work, request.message),
  }));
  const place = { top: repository, folder: project && pathBelow(repository, project) ? project : repository };
  const begun = {
    work,
    upTo,
    repository,
    target,
    place,
    warnings: [],
    tops: [],
    onDisk: new Map(),
    line: { tip, branch },
  };
  const differences = await differencesBetween(
    repository,
    target.commit,
    await tryMerge(begun, tip, request),
  );
  const { commits } = await commitsOnlyIn(repository, tip, [target.commit]);
  const files = differences.map(({ path }) => shownPath(place, path));
  return {
    ...begun,
    differences,
    preview: { into: target.branch, from: branch, commits, uncommitted: [], files, message },
  };
}

function projectFolderOf(db: Reader, work: string): string | undefined {
  const { project } = requireNode(db, work);
  return project === null ? undefined : requireProject(db, project).path;
}

/** Returns the merged tree. A forge takes a pull request that conflicts, so for one that is only a warning. */
async function tryMerge(
  { repository, target, place, warnings }: Pick<Plan, 'repository' | 'target' | 'place' | 'warnings'>,
  tip: string,
  { kind, work }: Request,
): Promise<string> {
  const { tree, conflicts } = await mergeCommits(repository, target.commit, tip);
  const names = conflicts.map((path) => shownPath(place, path));
  if (names.length > 0 && kind !== 'publish') throw conflictIn(work, target.branch, names);
  if (names.length > 0)
    warnings.push(say('landing.willConflict', { into: target.branch, files: someOf(names) }));
  return tree;
}

export function nothingToLand(work: string, plan: Plan | undefined): Message {
  return plan
    ? say('landing.alreadyThere', { work, into: plan.target.branch })
    : say('landing.noChanges', { work });
}

export function treeAfter(
  { repository, store }: Stores,
  commit: string,
  entries: Map<string, Entry | null>,
): Promise<string> {
  return store.withScratch((scratch) =>
    treeWith({ folder: repository, env: { GIT_INDEX_FILE: join(scratch, 'index') } }, commit, entries),
  );
}

function conflictIn(work: string, into: string, files: string[]): Error {
  return cannotLand(
    say('landing.conflict', { work, into, files: someOf(files, 20) }),
    `telar work reopen ${work} "Merge ${into} into it, and resolve the conflicts"`,
  );
}
