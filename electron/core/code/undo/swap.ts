import { chmod, mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'pathe';
import { statsOf } from '#core/code/trees/disk.ts';
import type { ContentStore } from '#core/code/trees/store.ts';
import type { Version } from '#core/code/trees/versions.ts';
import { isLink, modeOf } from '#core/kernel/git/entries.ts';

/** All that it takes to put a tree back, even for another core. */
export interface SwapPlan {
  top: string;
  snapshot: string;
  files: { path: string; isWritten: boolean }[];
}

const executable = 0o111;

/**
 * Replaces files of a tree so that it can be taken back from any moment, with no room on the disk. The new ones are
 * written into a folder inside the tree first. After that there are only renames, and the old ones wait there too.
 */
export class Swap {
  readonly #plan: SwapPlan;
  readonly #folder: string;

  constructor(plan: SwapPlan) {
    this.#plan = plan;
    this.#folder = join(plan.top, `.telar-${plan.snapshot}`);
  }

  /** `versions` are in the order of the plan's files. The tree's own files do not change. */
  async prepare(store: ContentStore, versions: Version[]): Promise<void> {
    await mkdir(this.#folder);
    await writeFile(join(this.#folder, '.gitignore'), '*\n');
    await store.checkOut(
      this.#folder,
      versions.flatMap((version, position) =>
        version === null ? [] : [[`new-${position}`, version] as const],
      ),
    );
    for (const [position, { file, incoming }] of this.#places().entries()) {
      const [version, present] = [versions[position], statsOf(file)];
      if (!version || isLink(version) || !present?.isFile()) continue;
      // Git knows only whether a file may be run, and its owner may have closed it to others.
      const runnable =
        modeOf(version) === '100755' ? present.mode & executable || (present.mode & 0o444) >> 2 : 0;
      await chmod(incoming, (present.mode & 0o666) | runnable);
    }
    await writeFile(join(this.#folder, 'ready'), '');
  }

  async apply(): Promise<void> {
    const places = this.#places();
    for (const { file, outgoing } of places)
      if (statsOf(file)?.isDirectory() === false && this.#isOwnPlace(file)) await rename(file, outgoing);
    for (const { file, isWritten } of places) if (!isWritten) await this.#removeEmptied(file);
    for (const { file, incoming, isWritten } of places) if (isWritten) await moveTo(file, incoming);
  }

  /** It may be repeated, and may itself be cut short. */
  async takeBack(): Promise<void> {
    const places = statsOf(join(this.#folder, 'ready')) ? this.#places() : [];
    for (const { file, incoming, isWritten } of places) {
      if (!isWritten || statsOf(incoming)) continue;
      if (statsOf(file)) await rename(file, incoming);
      else await writeFile(incoming, '');
      await this.#removeEmptied(file);
    }
    for (const { file, outgoing } of places) if (statsOf(outgoing)) await moveTo(file, outgoing);
    await this.clear();
  }

  async clear(): Promise<void> {
    await rm(join(this.#folder, 'ready'), { force: true });
    await rm(this.#folder, { recursive: true, force: true });
  }

  #places(): { file: string; incoming: string; outgoing: string; isWritten: boolean }[] {
    return this.#plan.files.map(({ path, isWritten }, position) => ({
      file: join(this.#plan.top, path),
      incoming: join(this.#folder, `new-${position}`),
      outgoing: join(this.#folder, `old-${position}`),
      isWritten,
    }));
  }

  /** False behind a link, where the file is some other folder's. */
  #isOwnPlace(file: string): boolean {
    const folder = dirname(file);
    return folder === this.#plan.top || (statsOf(folder)?.isDirectory() === true && this.#isOwnPlace(folder));
  }

  /** As git does, it leaves no folder behind that held only what went. */
  async #removeEmptied(file: string): Promise<void> {
    for (let folder = dirname(file); folder !== this.#plan.top; folder = dirname(folder)) {
      if (statsOf(folder)?.isDirectory() !== true || (await readdir(folder)).length > 0) return;
      await rmdir(folder);
    }
  }
}

async function moveTo(file: string, from: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  if (statsOf(file)?.isDirectory()) await rmdir(file);
  await rename(from, file);
}
