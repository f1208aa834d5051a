import { sql } from 'kysely';
import { basename, join, relative } from 'pathe';
import { catchUp } from '#core/code/changes/catch-up.ts';
import { treeGone } from '#core/code/snapshots/snapshots.ts';
import { rootOf } from '#core/code/trees/root.ts';
import { repositoryOf, type Tree } from '#core/code/trees/tree.ts';
import type { Version } from '#core/code/trees/versions.ts';
import { watchedFiles } from '#core/code/trees/watched-rows.ts';
import type { OpenTree } from '#core/code/trees/workshop.ts';
import { projectsInUse } from '#core/identity/projects/in-use.ts';
import { differencesBetween } from '#core/kernel/git/diff-tree.ts';
import { entriesIn } from '#core/kernel/git/ls-tree.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import type { Memory } from '../memory/recollection.ts';
import { countedFilesIn } from './counted-files.ts';

/** A working tree at one moment: `root`, less what `watched` says otherwise. Paths are from its top. */
export interface Sight extends Tree {
  project: string;
  root: string;
  watched: Map<string, Version>;
}

export async function sightOf(tree: OpenTree, project: string): Promise<Sight> {
  const { books, top, folder } = tree;
  const root = (await catchUp(tree)) && (await rootOf(tree));
  if (root === undefined) throw treeGone(top);
  const files = [...books.read(({ db }) => watchedFiles(db, top)).values()];
  return {
    top,
    folder,
    project,
    root: root.root,
    watched: new Map(files.map(({ path, version }) => [path, version])),
  };
}

/** The files that may no longer be as they were counted, by their paths from the top. */
export interface Survey {
  versions: Map<string, Version>;
  /** None of the earlier count holds. */
  isAfresh: boolean;
  binding: string;
}

export async function survey(memory: Memory, sight: Sight): Promise<Survey> {
  const { books, store } = memory;
  const { project, root, watched } = sight;
  const inTree = (path: string): string => join(relative(sight.top, sight.folder), path);
  const { last, unsettled, binding } = books.read(({ db }) => ({
    last: db.get(query.selectFrom('counted_projects').selectAll().where('project', '=', project)),
    // Left to itself, SQLite would read every file of the project.
    unsettled: db.all(
      raw(sql<{ path: string }>`
      select path from counted_files indexed by unsettled_files where project = ${project} and state != 'settled'`),
    ),
    binding: bindingOf(db, sight),
  }));

  const isComparable = last !== undefined && last.binding === binding && (await store.hasTree(last.root));
  const differences =
    isComparable && last.root !== root ? await differencesBetween(store.place, last.root, root) : [];
  if (!isComparable || differences.some(({ path }) => isAttributesFile(path))) {
    const versions: Map<string, Version> = await entriesIn(store.place, root);
    for await (const rows of countedFilesIn(books, project))
      for (const { path } of rows) if (!versions.has(inTree(path))) versions.set(inTree(path), null);
    for (const [path, version] of watched) versions.set(path, version);
    return { versions, isAfresh: last?.binding !== binding || differences.length > 0, binding };
  }

  const versions = new Map([...differences.map(({ path, after }) => [path, after] as const), ...watched]);
  const others = unsettled.map(({ path }) => inTree(path)).filter((path) => !versions.has(path));
  const stored = await entriesIn(store.place, root, others);
  for (const path of others) versions.set(path, stored.get(path) ?? null);
  return { versions, isAfresh: false, binding };
}

const isAttributesFile = (path: string): boolean => basename(path) === '.gitattributes';

/** A project inside this one takes its files with it, and attributes say which files are generated. */
function bindingOf(db: Reader, { top, folder, watched }: Sight): string {
  const home = join(repositoryOf(top) ?? top, relative(top, folder));
  const nested = db.all(projectsInUse).flatMap(({ path }) => pathBelow(home, path) || []);
  return JSON.stringify([nested, [...watched].filter(([path]) => isAttributesFile(path))]);
}
