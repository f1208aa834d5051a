import pLimit from 'p-limit';
import { catchUpFor } from '#core/code/changes/settle.ts';
import { openCalls } from '#core/code/changes/tool-calls.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import type { LeftOutCause } from '#shared/vocabulary.ts';
import { presentContentOf, type FileContent } from './blame.ts';
import { count } from './counting/count.ts';
import { countedFile } from './counting/counted-files.ts';
import { sightOf } from './counting/survey.ts';
import type { Author } from './matching/author.ts';
import { authorsOf, type Memory } from './memory/recollection.ts';
import { keepVersion, keptAuthorsOf } from './memory/versions.ts';
import { mainTreeOf, type NamedFile, type ProjectTree } from './named-file.ts';
import { readNotes } from './notes/reading.ts';
import type { HostRecords } from './tracing/doubt.ts';
import { hasUntraced } from './tracing/steps.ts';
import { traceChanges } from './tracing/trace.ts';

export interface AuthoredFile extends FileContent {
  authors: Author[];
}

/** A count that is under way, or that waits for the one before it. */
export interface Counting {
  ended: Promise<void>;
  /** In files. */
  done: number;
  total: number;
  /** Somebody has stopped waiting for it. */
  isLong?: boolean;
}

/** Keeps the authors of lines up with the changes that are recorded, and the counts up with those. No guard waits for it. */
export class LineLedger {
  readonly #workshop: Workshop;
  readonly #hostRecords: HostRecords;
  readonly #openBooks: () => Books;
  /** Each change builds on those before it, so there is one writer. */
  readonly #inTurn = pLimit(1);
  readonly #countings = new Map<string, { running?: Counting; next?: Counting }>();

  constructor(workshop: Workshop, hostRecords: HostRecords, openBooks: () => Books) {
    this.#workshop = workshop;
    this.#hostRecords = hostRecords;
    this.#openBooks = openBooks;
  }

  /** Gives authors to the lines of every change that is recorded. */
  async trace(): Promise<void> {
    if (this.#openBooks().read(({ db }) => hasUntraced(db)))
      await this.#withMemory((memory) => this.#inTurn(traceChanges, memory, this.#hostRecords));
  }

  /** Acts on all that is known of a project's lines at this moment. */
  recalling<Result>(
    { project, top }: ProjectTree,
    act: (memory: Memory) => Promise<Result>,
  ): Promise<Result> {
    return this.#withMemory(async (memory) => {
      await this.#inTurn(async () => {
        await traceChanges(memory, this.#hostRecords);
        await readNotes(memory.books, project, top);
      });
      return act(memory);
    });
  }

  async authorsIn(file: NamedFile): Promise<AuthoredFile | LeftOutCause> {
    const books = this.#openBooks();
    await this.#catchUpWithCalls(books, file.project);
    const present = await this.#workshop.at(books, file.tree, (tree) => presentContentOf(tree, file));
    if (typeof present === 'string') return present;
    const version = { project: file.project, path: file.path, version: present.version };
    return this.recalling({ ...file.tree, project: file.project }, (memory) =>
      this.#inTurn(async () => {
        const authors = await authorsOf(memory, version, present.content);
        const isKnown = books.read(
          ({ db }) => countedFile(db, file)?.version === present.version || keptAuthorsOf(db, version),
        );
        if (!isKnown) await books.write(({ db }) => keepVersion(db, version, authors));
        return { ...present, authors };
      }),
    );
  }

  /** Counts a project as it is now. The count goes on whether or not anyone waits for it. */
  count(project: string): Counting {
    const state = this.#countings.get(project) ?? {};
    this.#countings.set(project, state);
    if (state.next) return state.next;
    const counting: Counting = {
      done: 0,
      total: 0,
      ended: Promise.allSettled([state.running?.ended]).then(async () => {
        [state.running, state.next] = [counting, undefined];
        await this.#count(project, counting).finally(() => (state.running = undefined));
      }),
    };
    state.next = counting;
    return counting;
  }

  /** The count of a project that is under way, if one is. */
  countingOf(project: string): Counting | undefined {
    const state = this.#countings.get(project);
    return state?.running ?? state?.next;
  }

  async #count(project: string, counting: Counting): Promise<void> {
    const books = this.#openBooks();
    const tree = books.read(({ db }) => mainTreeOf(db, project));
    await this.#catchUpWithCalls(books, project, tree.top);
    const sight = await this.#workshop.at(books, tree, (open) => sightOf(open, project));
    const progress = (done: number, total: number): void => void Object.assign(counting, { done, total });
    await this.recalling(tree, (memory) => count({ ...memory, inTurn: this.#inTurn, progress }, sight));
  }

  /** Lines that an agent is writing in one tree may be in another already. */
  async #catchUpWithCalls(books: Books, project: string, except?: string): Promise<void> {
    const reaches = books
      .read(({ db }) => openCalls(db))
      .map(({ reach }) => ({
        ...reach,
        trees: reach.trees.filter((tree) => tree.project === project && tree.top !== except),
      }));
    await catchUpFor(this.#workshop, books, reaches);
  }

  #withMemory<Result>(act: (memory: Memory) => Promise<Result>): Promise<Result> {
    return this.#workshop.withStore((store) => act({ books: this.#openBooks(), store }));
  }
}
