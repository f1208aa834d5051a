import { accessSync, constants, existsSync, lstatSync, type Stats } from 'node:fs';
import { readFile, readlink } from 'node:fs/promises';
import { dirname, normalize } from 'pathe';
import { realPath } from '#core/kernel/disk/checkout.ts';
import { forEachUnhurried } from '#core/kernel/dispatch/unhurried.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { UnstoredCause } from '#shared/vocabulary.ts';

/** A file as the disk lists it. */
export interface Sighting {
  /** Changes whenever its content may have. */
  stamp: string;
  /** It was written so lately that another write could leave the same stamp. */
  isFresh: boolean;
  modifiedAt: number;
  size: number;
  unstorable?: UnstoredCause;
}

/** Milliseconds. Most disks keep a date to a tick of the system's clock, and a few only to two seconds. */
export const dateLag = 20;
const coarseDateLag = 2000;

/** By path. What is absent, a plain folder or behind a link is left out. It yields to other calls as it goes. */
export async function lookOnDisk(
  top: string,
  paths: string[],
  isPrivate: (file: string) => boolean,
): Promise<Map<string, Sighting>> {
  if (paths.length > limits.watchedFiles)
    throw new TelarError('too_large', say('code.tooManyFiles', { top, limit: limits.watchedFiles }));
  const sightings = new Map<string, Sighting>();
  const isReal = new Map<string, boolean>();
  await forEachUnhurried(paths, (path) => {
    const file = `${top}/${path}`;
    const folder = dirname(file);
    if (!isReal.has(folder)) isReal.set(folder, normalize(realPath(folder)) === folder);
    const stats = isReal.get(folder) ? statsOf(file) : undefined;
    if (stats?.isFile() || stats?.isSymbolicLink()) sightings.set(path, sightingOf(file, stats, isPrivate));
    else if (stats?.isDirectory() && existsSync(`${file}/.git`))
      sightings.set(path, {
        stamp: '',
        isFresh: false,
        modifiedAt: stats.mtimeMs,
        size: 0,
        unstorable: 'repository',
      });
  });
  return sightings;
}

export function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    // A folder on the way has become a file.
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw error;
  }
}

function sightingOf(file: string, stats: Stats, isPrivate: (file: string) => boolean): Sighting {
  const { size, mtimeMs, ctimeMs, ino } = stats;
  const grain = ctimeMs % 1000 === 0 ? coarseDateLag : dateLag;
  return {
    stamp: `${size}:${mtimeMs}:${ctimeMs}:${ino}`,
    isFresh: Date.now() - ctimeMs < grain,
    modifiedAt: mtimeMs,
    size,
    unstorable: isPrivate(file)
      ? 'private'
      : size > limits.storedFileBytes
        ? 'too_large'
        : stats.isFile() && !isReadable(file)
          ? 'unreadable'
          : undefined,
  };
}

function isReadable(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** With its mode as git has it. Undefined where there is no file, and for one too large to be stored. */
export async function fileOnDisk(file: string): Promise<{ mode: string; content: Buffer } | undefined> {
  const stats = statsOf(file);
  try {
    if (stats?.isSymbolicLink()) return { mode: '120000', content: await readlink(file, 'buffer') };
    if (!stats?.isFile() || stats.size > limits.storedFileBytes) return undefined;
    return { mode: stats.mode & constants.S_IXUSR ? '100755' : '100644', content: await readFile(file) };
  } catch (error) {
    // It has gone since it was looked at.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
