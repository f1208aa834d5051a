import { join } from 'pathe';
import { ignoredAmong } from '#core/kernel/git/check-ignore.ts';
import { filesOf } from '#core/kernel/git/ls-files.ts';
import { statusOf, type Status } from '#core/kernel/git/status.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import { caches, isCache } from './rebuildable.ts';
import type { ContentStore } from './store.ts';
import { repositoryOf } from './tree.ts';

/** Which files of a tree count. A repository is asked itself, so that exactly what it ignores is left out. */
export interface Listing {
  all(): Promise<string[]>;
  status(): Promise<Status>;
  ignoredAmong(paths: string[]): Promise<string[]>;
}

/** `own` are Telar's folders, which a tree may hold. */
export function listingOf(top: string, store: ContentStore, own: string[]): Listing {
  const inside = own.filter((folder) => pathBelow(top, folder) !== undefined);
  const isOwn = (path: string): boolean =>
    inside.some((folder) => pathBelow(folder, join(top, path)) !== undefined);
  const isRepository = repositoryOf(top) !== undefined;
  const place = isRepository ? { folder: top, env: {} } : store.over(top);
  const all = async (): Promise<string[]> =>
    (await filesOf(place, isRepository ? [] : caches)).filter((path) => !isOwn(path));
  const isNeverRead = (path: string): boolean =>
    isOwn(path) || path.split('/').includes('.git') || (!isRepository && isCache(path));
  return {
    all,
    async status() {
      const untracked = { isTracked: false, isUnstaged: true, committed: null, staged: null };
      if (!isRepository) return { files: (await all()).map((path) => ({ path, ...untracked })), ignored: [] };
      const status = await statusOf(top);
      return { ...status, files: status.files.filter(({ path }) => !isOwn(path)) };
    },
    ignoredAmong: async (paths) => [
      ...paths.filter(isNeverRead),
      ...(await ignoredAmong(
        place,
        paths.filter((path) => !isNeverRead(path)),
      )),
    ],
  };
}
