import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { readBlobs, sizesOf } from '#core/kernel/git/cat-file.ts';
import type { Entry } from '#core/kernel/git/entries.ts';
import { writeBlob } from '#core/kernel/git/hash-object.ts';
import { patiently, runGit, type GitPlace } from '#core/kernel/git/runner.ts';
import { stagedEntries, stageEntries, stageFiles, treeWith } from '#core/kernel/git/update-index.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { fileOnDisk } from './disk.ts';

type StorePlace = Exclude<GitPlace, string>;

/** These outrank a project's own attributes, so that a file is stored byte for byte and no filter runs. */
const attributes = '* -text -eol -filter -ident -working-tree-encoding\n';
/** From this many, files go into one pack instead of a file each. */
const packedFrom = 200;

/** A git directory of Telar's own. It holds contents only: the loom says what they are, and which are still wanted. */
export class ContentStore {
  readonly folder: string;
  readonly place: StorePlace;
  readonly #attributesFile: string;
  readonly #scratchFolder: string;
  readonly #seen = new Set<string>();
  #isOpen = false;
  #opening: Promise<void> | undefined;

  constructor(folder: string) {
    this.folder = folder;
    this.#attributesFile = join(folder, 'info', 'attributes');
    this.#scratchFolder = join(folder, 'scratch');
    const alone = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
    this.place = {
      folder,
      env: { ...alone, GIT_DIR: folder, GIT_CONFIG_PARAMETERS: "'core.quotePath=false'" },
    };
  }

  /** Comes before any other use. */
  async open(): Promise<void> {
    if (this.#isOpen && existsSync(this.#attributesFile)) return;
    await (this.#opening ??= this.#make().finally(() => (this.#opening = undefined)));
  }

  async #make(): Promise<void> {
    this.#isOpen = false;
    this.#seen.clear();
    // What a killed core left there.
    await rm(this.#scratchFolder, { recursive: true, force: true });
    if (!existsSync(this.#attributesFile)) await this.#create();
    this.#isOpen = true;
  }

  async #create(): Promise<void> {
    await mkdir(join(this.folder, 'info'), { recursive: true, mode: 0o700 });
    await runGit(this.place, ['init', '--bare', '--template=', '--object-format=sha1']);
    await writeFile(`${this.#attributesFile}.new`, attributes);
    await rename(`${this.#attributesFile}.new`, this.#attributesFile);
  }

  /** With `top` for its working tree and an empty index, so that every file there is untracked. */
  over(top: string): StorePlace {
    return { folder: top, env: { ...this.place.env, GIT_WORK_TREE: top } };
  }

  /** A loom that was restored from a backup may name what this store never had. */
  async hasTree(tree: string): Promise<boolean> {
    if (!this.#seen.has(tree) && (await sizesOf(this.place, [tree])).has(tree)) this.#seen.add(tree);
    return this.#seen.has(tree);
  }

  /** Call it when objects have been removed. */
  forget(): void {
    this.#seen.clear();
  }

  async expectKept(objects: string[]): Promise<void> {
    if ((await sizesOf(this.place, objects)).size < new Set(objects).size) throw noLongerKept();
  }

  async read(blob: string): Promise<Buffer> {
    const content = (await readBlobs(this.place, [blob])).get(blob);
    if (content === undefined) throw noLongerKept();
    return content;
  }

  /** Stores files as they are on disk. One that has gone meanwhile is left out. */
  add(top: string, paths: string[]): Promise<Map<string, Entry | null>> {
    const [only, ...others] = paths;
    if (only === undefined) return Promise.resolve(new Map());
    if (others.length === 0) return this.#addOne(top, only);
    return this.#withIndex(this.over(top), async (place) => {
      const inBulk = { ...place, env: { ...place.env, GIT_CONFIG_PARAMETERS: "'core.bigFileThreshold=1'" } };
      await stageFiles(paths.length < packedFrom ? place : inBulk, paths);
      return stagedEntries(place);
    });
  }

  /** An edit changes one file, and waits for it. With no index, that takes one process instead of two. */
  async #addOne(top: string, path: string): Promise<Map<string, Entry>> {
    const file = await fileOnDisk(`${top}/${path}`);
    return new Map(file && [[path, `${file.mode} ${await writeBlob(this.place, file.content)}`]]);
  }

  async treeWith(
    base: string | undefined,
    entries: Iterable<readonly [string, Entry | null]>,
  ): Promise<string> {
    const tree = await this.#withIndex(this.place, (place) => treeWith(place, base, entries));
    this.#seen.add(tree);
    return tree;
  }

  /** Writes files into `folder`, with their modes, and links as links. */
  checkOut(folder: string, entries: Iterable<readonly [string, Entry]>): Promise<void> {
    return this.#withIndex(this.over(folder), async (place) => {
      await stageEntries(place, entries);
      await runGit(place, ['checkout-index', '--all'], patiently);
    });
  }

  async withScratch<Result>(act: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = join(this.#scratchFolder, randomUUID());
    await mkdir(folder, { recursive: true });
    try {
      return await act(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  #withIndex<Result>(
    { folder, env }: StorePlace,
    act: (place: StorePlace) => Promise<Result>,
  ): Promise<Result> {
    return this.withScratch((scratch) =>
      act({ folder, env: { ...env, GIT_INDEX_FILE: join(scratch, 'index') } }),
    );
  }
}

function noLongerKept(): TelarError {
  return new TelarError('not_found', say('code.noLongerKept'));
}
