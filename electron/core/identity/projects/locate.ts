import { join, relative } from 'node:path';
import { foldersUpFrom } from '#core/kernel/disk/checkout.ts';
import type { Place } from '#core/kernel/dispatch/call.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { projectsInUse } from './in-use.ts';
import { followMoves, settleAt } from './moves.ts';
import { surveyFolder, type Site } from './site.ts';

export type ProjectRow = Row<'projects'>;

export function locate(cwd: string | undefined): (db: Writer) => Place {
  if (cwd === undefined) return () => ({});
  const site = surveyFolder(cwd);
  return (db) => {
    const project = findProject(db, site);
    if (project === undefined) return { cwd: site.folder, tree: site.checkout?.tree };
    return { cwd: site.folder, project: project.id, tree: inOwnWorktree(site, project.path) };
  };
}

/** The project that a folder is in, even if it was registered under another path. */
export function findProject(db: Writer, site: Site): ProjectRow | undefined {
  const registered = enclosingProject(db, site);
  // A nested project that was renamed would otherwise pass for a subfolder of its parent.
  const unregistered = foldersUpFrom(site.mainFolder).filter(
    ({ length }) => length > (registered?.path.length ?? 0),
  );
  if (followMoves(db, unregistered)) return enclosingProject(db, site);
  return registered?.marks === null ? settleAt(db, registered, registered.path) : registered;
}

const projectById = prepared(({ id }: { id: string }) =>
  query.selectFrom('projects').selectAll().where('id', '=', id),
);

export function requireProject(db: Reader, id: string): ProjectRow {
  const project = db.get(projectById({ id }));
  if (project !== undefined) return project;
  throw new TelarError('not_found', say('kernel.notFound', { id }), 'telar project list');
}

/** The project that a call is about: the one that it names, else the one that it was made in. */
export function chosenProject(db: Reader, place: Place, named: string | undefined): string | undefined {
  return named === undefined ? place.project : requireProject(db, named).id;
}

/** The project that a file or folder is in. */
export function projectAt(db: Reader, path: string): ProjectRow | undefined {
  return enclosingProject(db, surveyFolder(path));
}

const nearestProject = prepared(({ folders }: { folders: string }) =>
  projectsInUse.where('path', 'in', entriesOf(folders)).orderBy('path', 'desc'),
);

function enclosingProject(db: Reader, { mainFolder }: Site): ProjectRow | undefined {
  return db.get(nearestProject({ folders: JSON.stringify(foldersUpFrom(mainFolder)) }));
}

function inOwnWorktree({ checkout }: Site, projectPath: string): string {
  if (checkout === undefined || checkout.tree === checkout.mainTree) return projectPath;
  const isInRepository = foldersUpFrom(projectPath).includes(checkout.mainTree);
  return isInRepository ? join(checkout.tree, relative(checkout.mainTree, projectPath)) : checkout.tree;
}
