import { ownChangesOf, runsOf } from '#core/code/changes/changes.ts';
import { sharesHeldIn, type Edit } from '#core/code/changes/traces.ts';
import { contentOnDisk } from '#core/code/changes/whereabouts.ts';
import { differencesInStash, type DoomedTip } from '#core/code/snapshots/commits.ts';
import { baseRefsOf } from '#core/code/trees/base-branch.ts';
import { dateLag, statsOf } from '#core/code/trees/disk.ts';
import { lastSeen, rootOf } from '#core/code/trees/root.ts';
import { repositoryOf } from '#core/code/trees/tree.ts';
import { isUnstored, type Version } from '#core/code/trees/versions.ts';
import type { OpenTree } from '#core/code/trees/workshop.ts';
import { readBlobs } from '#core/kernel/git/cat-file.ts';
import { differencesBetween } from '#core/kernel/git/diff-tree.ts';
import { blobOf, modeOf, type FileDifference } from '#core/kernel/git/entries.ts';
import { idAsCommitted } from '#core/kernel/git/hash-object.ts';
import { commitsOnlyIn, type LoggedCommit } from '#core/kernel/git/log.ts';
import { branchOf, commitNamed, refsOf } from '#core/kernel/git/refs.ts';
import { worktreesOf } from '#core/kernel/git/worktrees.ts';
import { query } from '#db/query.ts';
import type { Stake } from './stakes.ts';

/** The agent that would discard something. */
export interface Discarder {
  session: string;
  work: string | undefined;
}

/** Beyond so many files of others, it is not worth asking whether they have landed. */
const mostTraced = 200;

/** Whether a file that is not watched was made, and last written, while one of the agent's calls ran. */
export function madeBy({ books }: OpenTree, { session, work }: Discarder): (file: string) => boolean {
  const calls = books.read(({ db, now }) =>
    db
      .all(
        query
          .selectFrom('tool_calls')
          .select(['started_at', 'ended_at'])
          .where((eb) => eb.or([eb('session', '=', session), eb('work', '=', work ?? '')])),
      )
      .map(({ started_at, ended_at }) => ({ from: started_at - dateLag, to: ended_at ?? now })),
  );
  const isInCall = (moment: number): boolean =>
    calls.some(({ from, to }) => from <= moment && Math.floor(moment) <= to);
  return (file) => {
    const stats = statsOf(file);
    return stats !== undefined && isInCall(stats.birthtimeMs) && isInCall(stats.mtimeMs);
  };
}

/** The uncommitted files whose loss is not the agent's own, and has not landed. */
export async function othersFiles(
  tree: OpenTree,
  files: Stake['files'],
  discarder: Discarder,
): Promise<string[]> {
  const root = await rootOf(tree);
  const present = root
    ? await lastSeen(
        tree,
        root,
        files.map(({ path }) => path),
      )
    : undefined;
  const others: Stake['files'] = [];
  for (const file of files) {
    const { path, committed, staged, keepsStaged, isUnstaged, isTracked } = file;
    const kept = keepsStaged && isUnstaged ? staged : committed;
    // What is staged and then changed again is in no snapshot.
    const lost = [present?.get(path), ...(isTracked && !keepsStaged && staged !== committed ? [staged] : [])];
    if (!(await isOwn(tree, [tree.top], path, kept, lost, discarder))) others.push(file);
  }
  if (others.length === 0 || others.length > mostTraced || repositoryOf(tree.top) === undefined)
    return others.map(({ path }) => path);
  const blobs = await readBlobs(
    tree.top,
    others.flatMap(({ committed }) => (committed === null ? [] : blobOf(committed))),
  );
  const edits: Edit[] = [];
  for (const { path, committed } of others)
    edits.push({
      path,
      before: committed === null ? undefined : blobs.get(blobOf(committed)),
      after: await contentOnDisk(`${tree.top}/${path}`),
    });
  return notLanded(tree.top, edits, await commitNamed(tree.top, 'HEAD'));
}

/** The commits that only this tip holds, unless all that they change is the agent's own or has landed. */
export async function othersCommits(
  tree: OpenTree,
  tip: DoomedTip,
  discarder: Discarder,
): Promise<LoggedCommit[]> {
  const { top } = tree;
  const { commits, fork } = await commitsOnlyIn(top, tip.commit, tip.survivors);
  if (commits.length === 0 || fork === undefined) return commits;
  const differences =
    tip.kind === 'stash'
      ? await differencesInStash(top, tip.commit)
      : await differencesBetween(top, fork, tip.commit);
  // It may have been written in any worktree, even one that is gone.
  const repository = repositoryOf(top);
  const watched = tree.books.read(({ db }) =>
    db.all(
      query
        .selectFrom('watched_trees')
        .select('tree')
        .where('repository', '=', repository ?? ''),
    ),
  );
  const tops = [
    ...new Set([...watched.map((row) => row.tree), ...(await worktreesOf(top)).map(({ folder }) => folder)]),
  ];
  const others: FileDifference[] = [];
  for (const each of differences)
    if (!(await isOwn(tree, tops, each.path, each.before, [each.after], discarder))) others.push(each);
  if (others.length > mostTraced) return commits;
  const blobs = await readBlobs(
    top,
    others.flatMap(({ before, after }) =>
      [before, after].flatMap((entry) => (entry === null ? [] : blobOf(entry))),
    ),
  );
  const contentOf = (entry: Version): Buffer | undefined =>
    entry === null ? undefined : blobs.get(blobOf(entry));
  const edits = others.map(({ path, before, after }) => ({
    path,
    before: contentOf(before),
    after: contentOf(after),
  }));
  return (await notLanded(top, edits, fork, tip)).length === 0 ? [] : commits;
}

/** Whether the agent's changes alone, one after another, led from `kept` to each of `lost`. */
async function isOwn(
  tree: OpenTree,
  tops: string[],
  path: string,
  kept: Version,
  lost: (Version | undefined)[],
  discarder: Discarder,
): Promise<boolean> {
  const runs = tops.flatMap((top) =>
    runsOf(tree.books.read(({ db }) => ownChangesOf(db, discarder, top, path))),
  );
  for (const run of runs.reverse()) {
    const versions = [run[0]?.before ?? null, ...run.map(({ after }) => after)];
    const leadsThere = (forms: Version[]): boolean =>
      [kept, ...lost].every((version) => version !== undefined && forms.includes(version));
    if (leadsThere(versions) || leadsThere([...versions, ...(await asCommitted(tree, path, versions))]))
      return true;
  }
  return false;
}

/** Line ends and filters make a committed file differ from the one on disk. */
async function asCommitted({ top, store }: OpenTree, path: string, versions: Version[]): Promise<Version[]> {
  if (repositoryOf(top) === undefined) return [];
  const stored = [...new Set(versions)]
    .filter((version) => version !== null)
    .filter((version) => !isUnstored(version));
  const contents = await readBlobs(store.place, stored.map(blobOf));
  const forms: Version[] = [];
  for (const version of stored) {
    const content = contents.get(blobOf(version));
    if (content) forms.push(`${modeOf(version)} ${await idAsCommitted(top, path, content)}`);
  }
  return forms;
}

async function notLanded(
  top: string,
  edits: Edit[],
  since: string | undefined,
  doomed?: DoomedTip,
): Promise<string[]> {
  if (edits.length === 0) return [];
  const base = (await baseRefsOf(top, await refsOf(top))).filter(
    ({ name }) => doomed?.kind !== 'branch' || branchOf(name) !== doomed.name,
  );
  const shares = await sharesHeldIn(
    top,
    [...base.map(({ commit }) => commit), ...(since ? [`^${since}`] : [])],
    edits,
  );
  return edits.flatMap(({ path }, position) => (shares[position] === 1 ? [] : path));
}
