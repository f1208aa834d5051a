import { isAbsolute, join, relative } from 'node:path';
import {
  findCheckout,
  foldersUpFrom,
  kindOf,
  realPath,
  remoteOf,
  type Checkout,
} from '#core/kernel/disk/checkout.ts';
import type { Place } from '#core/kernel/dispatch/call.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';

export type ProjectRow = Row<'projects'>;

/** What the disk says of a folder. */
export interface Site {
  folder: string;
  /** The same folder in the main working tree, which is where projects are registered. */
  mainFolder: string;
  checkout?: Checkout;
}

export function surveyFolder(path: string): Site {
  if (!isAbsolute(path)) {
    throw new TelarError(
      'invalid',
      `"${path}" is not an absolute path.`,
      'Give the whole path of the folder.',
    );
  }
  const folder = realPath(path);
  const checkout = findCheckout(folder);
  if (checkout === undefined) return { folder, mainFolder: folder };
  const mainFolder = join(checkout.mainTree, relative(checkout.tree, folder));
  return { folder, mainFolder, checkout };
}

export function locate(cwd: string | undefined): (db: Writer) => Place {
  if (cwd === undefined) return () => ({});
  const site = surveyFolder(cwd);
  return (db) => {
    const project = enclosingProject(db, site) ?? followMove(db, site);
    if (project === undefined) return { cwd: site.folder, tree: site.checkout?.tree };
    return { cwd: site.folder, project: project.id, tree: inOwnWorktree(site, project.path) };
  };
}

export function requireProject(db: Reader, id: string): ProjectRow {
  const project = db.get(query.selectFrom('projects').selectAll().where('id', '=', id));
  if (project !== undefined) return project;
  throw new TelarError('not_found', `There is no ${id}.`, 'telar project list');
}

/** The project that a call is about: the one that it names, else the one that it was made in. */
export function chosenProject(db: Reader, place: Place, named: string | undefined): string | undefined {
  return named === undefined ? place.project : requireProject(db, named).id;
}

/** The project that a file or folder is in. */
export function projectAt(db: Reader, path: string): ProjectRow | undefined {
  return enclosingProject(db, surveyFolder(path));
}

/** The repository's remote and the path inside it: what a folder still has after it is moved. */
export function remoteAddress({ checkout }: Site, mainFolder: string): string | undefined {
  const remote = checkout && remoteOf(checkout);
  return remote && `${remote}#${relative(checkout.mainTree, mainFolder)}`;
}

/** Finds a project of this repository whose registered folder is gone, and registers it here. */
export function followMove(db: Writer, site: Site): ProjectRow | undefined {
  if (remoteAddress(site, site.mainFolder) === undefined) return undefined;
  const projects = db.all(query.selectFrom('projects').selectAll().where('remote', 'is not', null));
  for (const path of foldersUpFrom(site.mainFolder)) {
    const remote = remoteAddress(site, path);
    const moved = projects.find((project) => project.remote === remote && kindOf(project.path) === undefined);
    if (moved === undefined) continue;
    return db.returning(
      query.updateTable('projects').set({ path }).where('id', '=', moved.id).returningAll(),
    );
  }
  return undefined;
}

const nearestProject = prepared(({ folders }: { folders: string }) =>
  query.selectFrom('projects').selectAll().where('path', 'in', entriesOf(folders)).orderBy('path', 'desc'),
);

function enclosingProject(db: Reader, { mainFolder }: Site): ProjectRow | undefined {
  return db.get(nearestProject({ folders: JSON.stringify(foldersUpFrom(mainFolder)) }));
}

function inOwnWorktree({ checkout }: Site, projectPath: string): string {
  if (checkout === undefined || checkout.tree === checkout.mainTree) return projectPath;
  const isInRepository = foldersUpFrom(projectPath).includes(checkout.mainTree);
  return isInRepository ? join(checkout.tree, relative(checkout.mainTree, projectPath)) : checkout.tree;
}
