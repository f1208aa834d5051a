import { join } from 'node:path';
import { changesOf, lastKeyOf } from '#core/code/changes/changes.ts';
import { sumOfWork } from '#core/code/changes/work-changes.ts';
import { shownPath } from '#core/code/trees/tree.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { differencesBetween } from '#core/kernel/git/diff-tree.ts';
import type { Entry, FileDifference } from '#core/kernel/git/entries.ts';
import { commitsOnlyIn } from '#core/kernel/git/log.ts';
import { mergeCommits, trialCommit } from '#core/kernel/git/merge-tree.ts';
import { refsOf } from '#core/kernel/git/refs.ts';
import { statusOf } from '#core/kernel/git/status.ts';
import { treeWith } from '#core/kernel/git/update-index.ts';
import { worktreesOf } from '#core/kernel/git/worktrees.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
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
  kind: 'land' | 'publish';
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
  books.read(({ db }) => expectFinished(requireNode(db, work, 'work')));
  const { files, trees } = await sumOfWork(workshop, books, work);
  const last = files.map((file) => file.last).sort((a, b) => b.key - a.key)[0];
  if (last === undefined) return undefined;
  const repository = repositoryWorked(work, trees);
  const [refs, worktrees] = await Promise.all([refsOf(repository), worktreesOf(repository)]);
  const target = await targetOf(repository, { refs, worktrees }, request);
  const found = books.read(({ db }) => ownLineOf(db, work, trees, { refs, worktrees }));
  const line = found?.branch === target.branch ? undefined : found;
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
    );
    if (conflicts.length > 0) throw conflictIn(work, line?.branch ?? target.branch, conflicts);
    const leftover = entries.size === 0 ? undefined : await treeAfter(stores, start, entries);

    let result = leftover ?? target.commit;
    if (line && unlanded.length > 0) {
      const merged = await mergeCommits(
        repository,
        target.commit,
        leftover ? await trialCommit(repository, leftover, start) : start,
      );
      const names = merged.conflicts.map((path) => shownPath(place, path));
      // A forge takes a pull request that conflicts.
      if (names.length > 0 && request.kind === 'land') throw conflictIn(work, target.branch, names);
      if (names.length > 0)
        warnings.push(say('landing.willConflict', { into: target.branch, files: someOf(names) }));
      result = merged.tree;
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

export function nothingToLand(work: string, plan: Plan | undefined): Message {
  return plan
    ? say('landing.alreadyThere', { work, into: plan.target.branch })
    : say('landing.noChanges', { work });
}

function treeAfter(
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
