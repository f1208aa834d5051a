import { existsSync, lstatSync, readdirSync, readlinkSync, type Dirent } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'pathe';
import { kindOf, realPath } from '#core/kernel/disk/checkout.ts';
import { fileEntriesOn } from '#shared/commands/packs/files.ts';
import {
  anchorGlob,
  matchesGlob,
  pathBelow,
  reaches,
  type Anchors,
  type Privacy,
} from '#shared/commands/private-paths.ts';
import type { Target } from '#shared/commands/reading.ts';
import type { SearchTrial } from './matches.ts';

/** What paths are judged against. */
export interface Ground extends Anchors {
  /** Telar's data and configuration folders. */
  own: string[];
  policy: Privacy;
  isPrivate(path: string): boolean;
  searches: SearchTrial;
}

const longestPath = 4096;
const mostEntries = 2000;
const mostWalked = 20_000;
const notWalked = new Set(['.git', 'node_modules']);
const hookFiles = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.codex/hooks.json',
  '.codex/config.toml',
  '.cursor/hooks.json',
  '.copilot/hooks',
  '.gemini/settings.json',
  '.gemini/trustedFolders.json',
  '.github/hooks/telar.json',
  '.opencode/plugins/telar.js',
  '.config/opencode/plugins/telar.js',
  '.local/bin/telar',
  '.local/bin/telar.cmd',
];
const temporaryFolders = ['/tmp', '/var/tmp', tmpdir()].map(realPath);

/** Also follows a link to a file that does not exist yet, because writing to the link creates it. */
export function resolveLinks(path: string, hops = 8): string {
  const real = realPath(path);
  try {
    return hops === 0 || !lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()
      ? resolve(real)
      : resolveLinks(resolve(dirname(real), readlinkSync(real)), hops - 1);
  } catch {
    return resolve(real);
  }
}

function direntsOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function entriesOf(folder: string): string[] {
  return direntsOf(folder)
    .slice(0, mostEntries)
    .map(({ name }) => name);
}

/** What a target stands for on this disk: its glob expanded by one level, and a copy placed in its folder. */
export function concrete(target: Target): Target[] {
  const { path, glob, receives, ...rest } = target;
  if (path.length > longestPath) return [];
  if (receives && kindOf(path) === 'folder')
    return receives.map((name) => ({ ...rest, path: join(path, name) }));
  if (glob === undefined || glob.includes('/')) return [target];
  const names = entriesOf(path).filter((name) => matchesGlob(name, glob, false));
  return names.length === 0 ? [target] : names.map((name) => ({ ...rest, path: join(path, name) }));
}

/** A link counts both as what it is called and as what it points to. */
export function spellings(target: Target): [Target, ...Target[]] {
  const real = resolveLinks(target.path);
  return real === target.path ? [target] : [target, { ...target, path: real }];
}

const isOwn = (path: string, { own }: Ground): boolean =>
  own.some((folder) => pathBelow(folder, path) !== undefined);
const ownFiles = ({ own }: Ground): string[] =>
  own.flatMap((folder) => entriesOf(folder).map((name) => join(folder, name)));

/** The folders and files below a folder that a private glob names from the home folder or the project's root. */
function placesBelow(folder: string, ground: Ground): string[] {
  const { packsOff, private: owners } = ground.policy;
  // Nearly every search stays inside a project, where a pack names no place.
  const isInProject =
    pathBelow(ground.root, folder) !== undefined && pathBelow(ground.root, ground.home) === undefined;
  const packed = isInProject ? [] : fileEntriesOn(packsOff).flatMap(({ globs }) => globs);
  return [...packed, ...owners]
    .flatMap((glob) => anchorGlob(glob, ground).base ?? [])
    .filter((base) => pathBelow(folder, base) !== undefined);
}

/** The private files in a folder, at the project's root, and in the places that a private glob names. */
function privateFilesNear(folder: string, ground: Ground): string[] {
  const places = placesBelow(folder, ground);
  const folders = [...new Set([folder, ground.root, ...places])];
  const listed = folders.flatMap((each) => entriesOf(each).map((name) => join(each, name)));
  return [...places, ...listed].filter((path) => ground.isPrivate(path) && kindOf(path) === 'file');
}

function shows(target: Target, file: string, { searches }: Ground): boolean {
  return reaches(target, file) && (target.sought === undefined || searches.mayFind(target.sought, file));
}

/** The first private file further down that a search would meet. It looks nearest first, and only so far. */
function privateFileBelow(target: Target, ground: Ground): string | undefined {
  // Most searches skip hidden files, and what git ignores. For those, only a glob of the owner's is worth a walk.
  const isNamedAnywhere = ground.policy.private.some((glob) => !glob.includes('/') && !glob.startsWith('.'));
  const walksAll = isNamedAnywhere || !target.except?.includes('.*');
  const folders = [...(walksAll ? [target.path] : []), ...placesBelow(target.path, ground)];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of direntsOf(folder)) {
      if (++seen > mostWalked) return undefined;
      const path = `${folder === '/' ? '' : folder}/${entry.name}`;
      if (entry.isDirectory() && !notWalked.has(entry.name)) folders.push(path);
      if (entry.isFile() && ground.isPrivate(path) && shows(target, path, ground)) return path;
    }
  }
  return undefined;
}

/** The private file, or the file of Telar's, that reading a target would show. */
export function exposedBy(target: Target, ground: Ground): string | undefined {
  const named = join(target.path, target.glob ?? '');
  if (isOwn(target.path, ground) || ground.isPrivate(named)) return named;
  if (target.glob === undefined && (!target.reach || kindOf(target.path) !== 'folder')) return undefined;
  const goesDown = target.reach !== undefined || target.glob?.includes('/');
  return (
    [...new Set(privateFilesNear(target.path, ground))].find((file) => shows(target, file, ground)) ??
    ownFiles(ground).find((file) => reaches(target, file)) ??
    (goesDown ? privateFileBelow(target, ground) : undefined)
  );
}

/** The hook setting, or the file of Telar's, that writing a target would change. */
export function tamperedBy(target: Target, ground: Ground): string | undefined {
  const { path, glob, reach, removed } = target;
  if (
    isOwn(path, ground) ||
    hookFiles.some((file) => `${path}/`.toLowerCase().includes(`/${file.toLowerCase()}/`))
  )
    return path;
  if (reach && glob === undefined && hookFiles.some((file) => dirname(file) === basename(path))) return path;
  const mayHoldOne = hookFiles.some((file) => `/${file}`.includes(`/${basename(path)}/`));
  if (glob === undefined && !(reach && (removed || mayHoldOne))) return undefined;
  const settings = [ground.root, ground.home].flatMap((folder) =>
    hookFiles.map((file) => join(folder, file)),
  );
  return [...settings.filter((file) => existsSync(file)), ...ownFiles(ground)].find((file) =>
    reaches(target, file),
  );
}

/** Inside the working tree or a temporary folder, and not the whole of either, nor what holds the tree. */
export function isDisposable({ path, glob }: Target, tree: string | undefined): boolean {
  const real = resolveLinks(path);
  const isInside = (folder: string): boolean => {
    const below = pathBelow(folder, real);
    return below !== undefined && (below !== '' || glob !== undefined);
  };
  if (tree !== undefined && isInside(tree)) return true;
  const holdsTree = tree !== undefined && glob === undefined && pathBelow(real, tree) !== undefined;
  return !holdsTree && temporaryFolders.some(isInside);
}
