import { basename, dirname, isAbsolute, join, relative } from 'pathe';
import picomatch from 'picomatch';
import { memoised } from '../memoised.ts';
import { fileEntriesOn } from './packs/files.ts';
import type { PackName } from './packs/names.ts';
import type { Target } from './reading.ts';

// Case is ignored because the usual disks of macOS and Windows ignore it.
const withHidden = memoised((glob) => picomatch(glob, { dot: true, nocase: true, posix: true }));
const withoutHidden = memoised((glob) => picomatch(glob, { nocase: true, posix: true }));
const scanned = memoised((glob) => picomatch.scan(glob));

export function matchesGlob(path: string, glob: string, dot = true): boolean {
  return glob !== '' && (dot ? withHidden : withoutHidden)(glob)(path);
}

const isPlain = (path: string): boolean => path.startsWith('/') && !/\/\.{0,2}(\/|$)|\\/.test(path);

/** The path from `folder` down to `path`: empty for the folder itself, undefined when it is elsewhere. */
export function pathBelow(folder: string, path: string): string | undefined {
  // Nearly every path is plain already, and to normalise it again would be most of the cost of a check.
  if (isPlain(folder) && isPlain(path))
    return path === folder || path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
  const way = relative(folder, path);
  return way === '..' || way.startsWith('../') || isAbsolute(way) ? undefined : way;
}

export interface Anchors {
  /** The working tree, which a relative glob starts from. */
  root: string;
  home: string;
}

/** Splits a private glob at its first wildcard. One with no slash holds in every folder, and has no `base`. */
export function anchorGlob(glob: string, { root, home }: Anchors): { base?: string; rest: string } {
  if (!glob.includes('/')) return { rest: glob };
  const { base, glob: rest } = scanned(glob);
  if (/^~(\/|$)/.test(base)) return { base: join(home, base.slice(1)), rest };
  return { base: isAbsolute(base) ? base : join(root, base), rest };
}

function isPrivate(path: string, globs: readonly string[], anchors: Anchors): boolean {
  return globs.some((glob) => {
    const { base, rest } = anchorGlob(glob, anchors);
    if (base === undefined) return matchesGlob(basename(path), rest);
    const below = pathBelow(base, path);
    return below !== undefined && (rest === '' || rest === '**' || matchesGlob(below, rest));
  });
}

/** The part of a policy that says what is private. */
export interface Privacy {
  private: readonly string[];
  packsOff: readonly PackName[];
}

/**
 * Whether an absolute path is private under a policy. Some files, such as a project's `.npmrc`, are so only while they
 * hold a credential. Without `textOf`, which gives nothing for a file that is not there, they are taken to hold one.
 */
export function isPrivateUnder(
  policy: Privacy,
  anchors: Anchors,
  textOf?: (path: string) => string,
): (absolutePath: string) => boolean {
  const entries = fileEntriesOn(policy.packsOff);
  return (path) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const atHome = pathBelow(anchors.home, path);
    const place = atHome === undefined ? path : `~/${atHome}`;
    const holds = (holding: RegExp): boolean => {
      const text = textOf?.(path);
      return text === undefined || (text !== '' && holding.test(text));
    };
    return (
      entries.some(
        ({ names, places, except, holding }) =>
          (names.test(name) || places.test(place)) &&
          !except?.test(pathBelow(anchors.root, path) ?? name) &&
          (!holding || holds(holding)),
      ) || isPrivate(path, policy.private, anchors)
    );
  };
}

/** Whether a target, through its glob or by going down into folders, would come upon a given file. */
export function reaches(target: Target, file: string): boolean {
  const below = pathBelow(target.path, file);
  if (below === undefined) return false;
  const { glob, reach, only, except = [] } = target;
  // A shell's `*` passes over hidden files. What `find` lists, written with `**`, does not.
  const named = (path: string): boolean =>
    glob ? matchesGlob(path || '.', glob, glob.includes('**/')) : path === '';
  if (named(below) && (glob === undefined || !reach)) return true;
  if (!reach) return false;
  const filtered = (name: string, globs: string[]): boolean =>
    globs.some((each) => matchesGlob(name, each.replace(/^\*\*\//, '')));
  if (only && !filtered(basename(file), only) && !filtered(below, only)) return false;
  for (let path = below; path !== '.'; path = dirname(path)) {
    if (named(path)) return true;
    if (filtered(basename(path), except)) return false;
  }
  return glob === undefined;
}
