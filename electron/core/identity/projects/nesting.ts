import { relative, sep } from 'node:path';
import picomatch from 'picomatch';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { requireProject, type ProjectRow } from './locate.ts';

// A project that is added inside another stays under its policy, its rules and its organisation.

const anyDepth = '**';

const ancestorsOf = prepared(({ project }: { project: string }) =>
  query.selectFrom('projects').select('ancestors').where('id', '=', project),
);

/** The project and those inside which it was added, nearest first. */
export function lineageOf(db: Reader, project: string | null | undefined): string[] {
  if (!project) return [];
  return [project, ...(JSON.parse(db.get(ancestorsOf({ project }))?.ancestors ?? '[]') as string[])];
}

/** The globs of an outer project, as they read from the folder of one that is nested in it. */
export function globsInside(db: Reader, globs: string[], outer: string, inner: string): string[] {
  const way = segmentsOf(wayDown(requireProject(db, outer), requireProject(db, inner)));
  // One that has since been moved out has no place in the outer folder, and takes the globs as they are.
  if (way[0] === '..') return globs;
  return [...new Set(globs.flatMap((glob) => remainders(segmentsOf(glob), way)))];
}

function wayDown(outer: ProjectRow, inner: ProjectRow): string {
  return relative(outer.path, inner.path).replaceAll(sep, '/');
}

function segmentsOf(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '' && segment !== '.');
}

/** What is left of a glob after it has matched these folders. One that is used up covers all below. */
function remainders(glob: string[], folders: string[]): string[] {
  const [[pattern, ...rest], [folder, ...below]] = [glob, folders];
  if (pattern === undefined) return [anyDepth];
  if (folder === undefined) return [glob.join('/')];
  if (pattern === anyDepth) return [...remainders(rest, folders), ...remainders(glob, below)];
  return picomatch.isMatch(folder, pattern, { dot: true }) ? remainders(rest, below) : [];
}
