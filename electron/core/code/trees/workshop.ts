import { hash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, normalize } from 'pathe';
import { policyOf } from '#core/identity/policy/policy.ts';
import { OneAtATime } from '#core/kernel/background/one-at-a-time.ts';
import { realPath } from '#core/kernel/disk/checkout.ts';
import { startOfFile } from '#core/kernel/disk/start-of-file.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { isPrivateUnder } from '#shared/commands/private-paths.ts';
import { dataFiles } from '#shared/folders.ts';
import { listingOf, type Listing } from './listing.ts';
import { ContentStore } from './store.ts';
import type { Tree } from './tree.ts';

/** A tree whose turn has come, with all that it takes to read it. */
export interface OpenTree extends Tree {
  books: Books;
  store: ContentStore;
  listing: Listing;
  isPrivate: (file: string) => boolean;
  /** For a version that is not on disk: some files are private only while they hold a credential. */
  mayBePrivate: (file: string) => boolean;
  /** Changes when what is private does. */
  privacy: string;
}

/** The store of contents, and the turns that are taken at each tree. */
export class Workshop {
  readonly store: ContentStore;
  readonly #ownFolders: string[];
  readonly #inTurn = new OneAtATime();
  readonly #uses = new Set<{ since: number }>();

  constructor(dataFolder: string, configFolder: string) {
    this.store = new ContentStore(join(dataFolder, dataFiles.snapshots));
    this.#ownFolders = [dataFolder, configFolder].map((folder) => normalize(realPath(folder)));
  }

  /** What was stored after this moment may not be named in the loom yet. */
  get busySince(): number {
    return Math.min(Date.now(), ...[...this.#uses].map(({ since }) => since));
  }

  async withStore<Result>(act: (store: ContentStore) => Promise<Result>): Promise<Result> {
    const entry = { since: Date.now() };
    this.#uses.add(entry);
    try {
      await this.store.open();
      return await act(this.store);
    } finally {
      this.#uses.delete(entry);
    }
  }

  /** One at a time for a tree, in the order of asking. */
  at<Result>(books: Books, tree: Tree, act: (tree: OpenTree) => Promise<Result>): Promise<Result> {
    return this.#inTurn.of(tree.top, () => this.withStore(() => act(this.#open(books, tree))));
  }

  /** Always in one order, so that two callers cannot each wait for the other. */
  atAll<Result>(books: Books, trees: Tree[], act: (trees: OpenTree[]) => Promise<Result>): Promise<Result> {
    const take = ([next, ...rest]: Tree[], taken: OpenTree[]): Promise<Result> =>
      next ? this.at(books, next, (open) => take(rest, [...taken, open])) : act(taken);
    return take(
      trees.toSorted((a, b) => (a.top < b.top ? -1 : 1)),
      [],
    );
  }

  listingOf(top: string): Listing {
    return listingOf(top, this.store, this.#ownFolders);
  }

  /** For a tree that has become a repository during its turn. */
  reopen(tree: OpenTree): OpenTree {
    return this.#open(tree.books, tree);
  }

  #open(books: Books, tree: Tree): OpenTree {
    const policy = books.read((call) => policyOf(call, tree.project));
    const anchors = { root: tree.folder, home: homedir() };
    return {
      ...tree,
      books,
      store: this.store,
      listing: this.listingOf(tree.top),
      isPrivate: isPrivateUnder(policy, anchors, startOfFile),
      mayBePrivate: isPrivateUnder(policy, anchors),
      privacy: hash('sha1', JSON.stringify([policy.private, policy.packsOff])),
    };
  }
}
