import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findCheckout, kindOf, readText, realPath, remoteOf } from '#core/kernel/disk/checkout.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { projectsInUse } from './in-use.ts';

type Traits = Pick<Row<'projects'>, 'remote' | 'marks'>;

const allProjects = prepared(() => projectsInUse);

/**
 * What a folder still has after it is moved: on the same disk its inode, on another the first line of its
 * repository's reflog, and in a new clone its remote.
 */
export function traitsOf(folder: string): Traits {
  if (kindOf(folder) !== 'folder') return { remote: null, marks: null };
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  const checkout = findCheckout(folder);
  const inside = checkout && relative(checkout.mainTree, folder);
  const remote = checkout && remoteOf(checkout);
  const [firstEntry] = (checkout && readText(join(checkout.commonDir, 'logs', 'HEAD'))?.split('\n', 1)) ?? [];
  const marks = [
    // An inode is given out again, so it says nothing on a disk that keeps no time of birth.
    birthtimeNs > 0n && `inode ${ino} ${birthtimeNs}`,
    firstEntry && `reflog ${firstEntry} ${inside}`,
  ].flatMap((mark) => (mark ? hash('sha256', mark) : []));
  return { remote: remote ? `${remote}#${inside}` : null, marks: JSON.stringify(marks) };
}

/** Registers a project at a folder, with the traits that the folder has now. */
export function settleAt(db: Writer, project: Row<'projects'>, path: string): Row<'projects'> {
  const found = { path, ...traitsOf(path) };
  const isKnown = (['path', 'remote', 'marks'] as const).every((field) => found[field] === project[field]);
  if (isKnown || found.marks === null) return project;
  return db.returning(query.updateTable('projects').set(found).where('id', '=', project.id).returningAll());
}

/** A repository may have got its first commit or its remote since it was added. */
export function refreshTraits(db: Writer): void {
  for (const project of db.all(allProjects())) if (!isGone(project)) settleAt(db, project, project.path);
}

/** Registers at these folders the projects that have left their own for them, and says whether any had. */
export function followMoves(db: Writer, folders: string[]): boolean {
  const gone = new Set(folders.length === 0 ? [] : db.all(allProjects()).filter(isGone));
  const missing = gone.size;
  for (const folder of missing === 0 ? [] : folders) {
    const moved = likeliest([...gone], traitsOf(folder));
    if (moved === undefined) continue;
    settleAt(db, moved, folder);
    gone.delete(moved);
  }
  return gone.size < missing;
}

/** A link left at the old path leads to the folder, but calls come from its real path. */
export function isGone({ path }: Row<'projects'>): boolean {
  return kindOf(path) === undefined || realPath(path) !== path;
}

function likeliest(projects: Row<'projects'>[], { remote, marks }: Traits): Row<'projects'> | undefined {
  for (const mark of JSON.parse(marks ?? '[]') as string[]) {
    const marked = projects.find((project) => project.marks?.includes(mark));
    if (marked !== undefined) return marked;
  }
  return projects.find((project) => remote !== null && project.remote === remote);
}
